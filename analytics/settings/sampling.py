"""Which rows are drawn."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import Group


class Sampling(Group):
    """Which rows are drawn."""

    sample: Literal["simple", "bernoulli", "stratified", "cluster"] | None = Field(
        None, description="The sampling design; all rows by default."
    )
    seed: int = Field(0, ge=0, le=2**32 - 1, description="Seeds everything that is random.")
