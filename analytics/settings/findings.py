"""Questions asked of a result: selections, clusters, stability and new rows."""

from pydantic import Field, field_validator

from analytics.limits import LIMITS
from analytics.messages import InputError
from analytics.settings.base import Group, Names

MOST_VERTICES = 1000
MOST_CLUSTERS = 30
FEWEST_RESAMPLES = 20


class Findings(Group):
    """Questions asked of a result: selections, clusters, stability and new rows."""

    lasso: tuple[float, ...] = Field(
        (),
        max_length=2 * MOST_VERTICES,
        description="Selects the rows inside a polygon of the plane shown: x1, y1, x2, y2, …",
    )
    pick: Names = Field(
        (), description="Selects rows, named as in `exclude`: `column=level` selects a class."
    )
    row: str | None = Field(None, description="The row inspected, by number (from 1) or by name.")
    find: str | None = Field(None, max_length=200, description="Text sought in the rows' names.")
    light: str | None = Field(None, description="The variable or modality whose point is lit.")
    clusters: int | None = Field(
        None, ge=2, le=MOST_CLUSTERS, description="The number of clusters; suggested by default."
    )
    bootstrap: int | None = Field(
        None,
        ge=FEWEST_RESAMPLES,
        le=LIMITS.repetitions,
        description="Resamples that measure the stability of the axes; none by default.",
    )
    new: str | None = Field(None, description="The id of an upload whose rows are projected.")
    new_fill: bool = Field(
        False, description="Place new rows that lack columns or cells, which stand at the mean."
    )

    @field_validator("lasso", mode="before")
    @classmethod
    def _split_commas(cls, values: object) -> object:
        """`lasso=0,0,1,0,1,1` is a third as long as the key repeated."""
        if not isinstance(values, list | tuple):
            return values
        return [part for v in values for part in (v.split(",") if isinstance(v, str) else [v])]

    @field_validator("lasso")
    @classmethod
    def _make_polygon(cls, values: tuple[float, ...]) -> tuple[float, ...]:
        if values and (len(values) % 2 or len(values) < 6 or max(map(abs, values)) > 1e150):
            raise InputError("bad_lasso", count=len(values))
        return values
