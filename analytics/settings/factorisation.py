"""The options of NMF."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import Group


class Factorisation(Group):
    """The options of NMF."""

    alpha: float = Field(0, ge=0, le=1e12, description="NMF's penalty.")
    l1_ratio: float = Field(0, ge=0, le=1, description="The share of the penalty that is L1.")
    zeros: Literal["value", "missing"] = Field("value", description="What a 0 means to NMF.")
    shift: bool = Field(
        False, description="NMF raises each column that has negative values until its lowest is 0."
    )
