"""How a table is prepared."""

from pydantic import Field, field_validator

from analytics.messages import InputError
from analytics.settings.base import Group, Names, split_parts

KINDS = ("quantitative", "nominal", "identifier")
COMPARISONS = ("min", "max", "above", "below")
TESTS = ("is", "not", *COMPARISONS, "known", "any")


class Preparation(Group):
    """How a table is prepared."""

    kind: Names = Field(
        (), description="`column:kind`, where kind is `quantitative`, `nominal` or `identifier`."
    )
    log: Names = Field((), description="Columns replaced by their natural logarithm.")
    log1p: Names = Field((), description="Columns replaced by ln(1 + x), which allows zeros.")
    filter: tuple[str, ...] = Field(
        (),
        max_length=200,
        description="Rows kept: `column:is:a:b`, `column:not:a`, `column:min:2` (also `max`, "
        "`above`, `below`), `column:known` or `column:any`. A row must pass every filter.",
    )

    @field_validator("kind")
    @classmethod
    def _name_kinds(cls, values: tuple[str, ...]) -> tuple[str, ...]:
        for value in values:
            parts = split_parts(value)
            if len(parts) != 2 or parts[1] not in KINDS:
                raise InputError("bad_kind", value=value, allowed=", ".join(KINDS))
        return values

    @field_validator("filter")
    @classmethod
    def _name_tests(cls, values: tuple[str, ...]) -> tuple[str, ...]:
        for value in values:
            match split_parts(value):
                case [_, "known" | "any"] | [_, "is" | "not", _, *_]:
                    continue
                case [_, test, _] if test in COMPARISONS:
                    continue
            raise InputError("bad_filter", value=value, allowed=", ".join(TESTS))
        return values
