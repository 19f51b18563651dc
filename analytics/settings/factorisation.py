"""The options of NMF."""

import re
from typing import Literal

from pydantic import Field, field_validator

from analytics.messages import InputError
from analytics.settings.base import Group, Names, split_parts

LONGEST_NAME = 80
NAMING = re.compile(r"[1-9][0-9]{0,3}:[^\r\n]{0,5000}")


class Factorisation(Group):
    """The options of NMF."""

    alpha: float | None = Field(
        None,
        ge=0,
        le=1e12,
        description="NMF's penalty. Left out, it is 0 unless blanks are then rebuilt far above "
        "every known value.",
    )
    l1_ratio: float = Field(0, ge=0, le=1, description="The share of the penalty that is L1.")
    zeros: Literal["value", "missing"] = Field("value", description="What a 0 means to NMF.")
    shift: bool = Field(
        False, description="NMF raises each column that has negative values until its lowest is 0."
    )


class Components(Group):
    """How NMF's components are read. The fit does not depend on these."""

    name: Names = Field(
        (),
        description="A name for one of NMF's components, as `2:Comedy`. With `2:COLUMN:Comedy`, it "
        "goes to whichever component is strongest in that column.",
    )
    threshold: float = Field(
        0.5,
        gt=0,
        le=1,
        description="A row or a column belongs to each component that weighs at least this "
        "fraction of its strongest one.",
    )
    predict: str | None = Field(
        None, description="The row whose blanks NMF predicts, by number (from 1) or by name."
    )

    @field_validator("name")
    @classmethod
    def _numbered(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            parts = split_parts(name) if NAMING.fullmatch(name) else []
            if len(parts) not in (2, 3) or len(parts[-1]) > LONGEST_NAME:
                raise InputError("component_name", value=name[:80], longest=LONGEST_NAME)
        return names
