"""The stated limits. Each is set by the environment variable FACTOSCOPE_MAX_<NAME>."""

import os

from pydantic import BaseModel, Field


class Limits(BaseModel):
    file_mb: int = Field(2048, gt=0, description="Size of one file, also once unpacked, in MB.")
    columns: int = Field(50_000, gt=0, description="Columns in one table.")
    modalities: int = Field(5_000, gt=0, description="Modalities in one analysis.")
    axes: int = Field(200, gt=0, description="Axes kept.")
    repetitions: int = Field(2_000, gt=0, description="Repeated draws or resamples.")
    list_items: int = Field(50_000, gt=0, description="Values of one repeated key in a link.")
    cache_mb: int = Field(1024, gt=0, description="Memory for cached results, in MB.")


def variable_of(limit: str) -> str:
    return f"FACTOSCOPE_MAX_{limit.upper()}"


LIMITS = Limits.model_validate(
    {n: os.environ[variable_of(n)] for n in Limits.model_fields if variable_of(n) in os.environ}
)
