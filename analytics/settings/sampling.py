"""Which rows are drawn."""

from typing import Literal

from pydantic import Field, ValidatorFunctionWrapHandler, field_validator

from analytics.limits import LIMITS
from analytics.messages import InputError
from analytics.settings.base import Group, Names, spell, split_parts

SEEDS = 2**32


def parse_stratum_rate(value: str) -> tuple[tuple[str, ...], float]:
    """A stratum, as one level per column, and its rate."""
    try:
        *levels, typed = split_parts(value)
        if levels and 0 < (rate := float(typed)) <= 1:
            return tuple(levels), rate
    except ValueError:
        pass
    raise InputError("bad_stratum_rate", key="stratum_rate", value=value[:80])


class Sampling(Group):
    """Which rows are drawn."""

    sample: Literal["simple", "bernoulli", "stratified", "cluster"] | None = Field(
        None, description="The sampling design; all rows by default."
    )
    n: int | None = Field(
        None,
        ge=1,
        le=10**12,
        description="Rows drawn, or clusters. By default a tenth of the rows, but at least 100 "
        "and at most half.",
    )
    rate: float | None = Field(
        None, gt=0, le=1, description="The share of rows, or of clusters, drawn; instead of `n`."
    )
    replace: bool = Field(False, description="A simple sample may draw a row several times.")
    strata: Names = Field(
        (),
        description="The columns whose crossing makes the strata; by default the class. A "
        "continuous one is cut at its quantiles.",
    )
    allocation: Literal["proportional", "equal", "neyman"] = Field(
        "proportional", description="How `n` is shared among strata."
    )
    neyman: str | None = Field(
        None,
        description="The column whose spread drives Neyman's allocation; by default all "
        "quantities, standardised.",
    )
    stratum_rate: Names = Field(
        (),
        description="`level:rate`, with one level per column of `strata`. Other strata take "
        "`rate`.",
    )
    one_pass: bool = Field(
        False, description="Keep each row with its stratum's probability, so that sizes vary."
    )
    cluster: str | None = Field(
        None, description="The column that names clusters; by default the one with most groups."
    )
    design_weights: bool = Field(True, description="The analysis uses the design weights.")
    seed: int = Field(0, ge=0, le=SEEDS - 1, description="Seeds everything that is random.")

    @field_validator("rate", mode="wrap")
    @classmethod
    def _give_range(cls, value: object, check: ValidatorFunctionWrapHandler) -> object:
        try:
            return check(value)
        except ValueError:
            raise InputError("bad_rate", key="rate", value=spell(value)[:80]) from None

    @field_validator("stratum_rate")
    @classmethod
    def _name_rates(cls, values: tuple[str, ...]) -> tuple[str, ...]:
        for value in values:
            parse_stratum_rate(value)
        return values

    @property
    def next_seed(self) -> int:
        return (self.seed + 1) % SEEDS


class SampleStudy(Group):
    """What the Sample page looks at. No analysis depends on these."""

    estimate: str | None = Field(
        None, description="The column, or `variable=level`, whose estimate the Sample page follows."
    )
    draws: int | None = Field(
        None,
        ge=10,
        le=LIMITS.repetitions,
        description="Repeated draws per design; by default 200, or fewer when each one is slow.",
    )
