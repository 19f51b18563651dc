"""How variables are ranked and selected."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import AxisNumber, Group, Names

Criterion = Literal["variance", "chi2", "anova", "information", "mrmr", "forward", "wilks", "l1"]
ALL_COLUMNS = "(all)"


class Selection(Group):
    """How variables are ranked and selected."""

    select: Criterion | None = Field(
        None,
        description="How variables are ranked; by default `wilks`, `mrmr` if some are nominal, "
        "or `variance` without a class.",
    )
    keep: AxisNumber | None = Field(
        None, description="Variables selected; by default half of them, and at most 5."
    )
    among: Names = Field(
        (),
        description="The columns that `var` was selected from, or `(all)`. They are the ones "
        "ranked, so that accuracy stays honest once a selection is active.",
    )
