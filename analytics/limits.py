"""The stated limits. Each is set by the environment variable FACTOSCOPE_MAX_<NAME>."""

import os

from pydantic import BaseModel, Field

from analytics.messages import LimitError

MB = 2**20


class Limits(BaseModel):
    file_mb: int = Field(2048, gt=0, description="Size of one file, also once unpacked, in MB.")
    store_mb: int = Field(51_200, gt=0, description="Size of the data folder, in MB.")
    columns: int = Field(50_000, gt=0, description="Columns in one table.")
    cells: int = Field(2_000_000_000, gt=0, description="Rows times columns in one table.")
    sheet_cells: int = Field(
        50_000_000, gt=0, description="Cells of a workbook's sheet, or of a table to transpose."
    )
    cell_characters: int = Field(100_000, gt=0, description="Characters in one cell.")
    modalities: int = Field(5_000, gt=0, description="Modalities in one analysis.")
    axes: int = Field(200, gt=0, description="Axes kept.")
    repetitions: int = Field(2_000, gt=0, description="Repeated draws or resamples.")
    list_items: int = Field(50_000, gt=0, description="Values of one repeated key in a link.")
    request_mb: int = Field(32, gt=0, description="Size of a request that is no upload, in MB.")
    workbook_cells: int = Field(100_000_000, gt=0, description="Cells of an exported workbook.")
    cache_mb: int = Field(1024, gt=0, description="Memory for cached results, in MB.")


def variable_of(limit: str) -> str:
    return f"FACTOSCOPE_MAX_{limit.upper()}"


LIMITS = Limits.model_validate(
    {n: os.environ[variable_of(n)] for n in Limits.model_fields if variable_of(n) in os.environ}
)


def enforce(limit: str, amount: float, **values: object) -> None:
    """Raises the error `limit_<limit>`, which names the limit, if `amount` is past it."""
    bound = getattr(LIMITS, limit)
    if amount > bound:
        raise LimitError(
            f"limit_{limit}",
            remedies=(),
            amount=amount,
            bound=bound,
            variable=variable_of(limit),
            **values,
        )
