"""The method, the roles of columns and rows, and the axes."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import AxisNumber, Group, Names


class Analysis(Group):
    """The method, and the roles of columns and rows."""

    method: str | None = Field(
        None,
        description="`pca`, `lda`, `mca`, `ca`, `famd` or `nmf`; by default the one that suits "
        "the columns.",
    )
    var: Names = Field((), description="Active columns; by default all that suit the method.")
    omit: Names = Field((), description="Columns left out of the default active ones.")
    sup: Names = Field((), description="Supplementary columns.")
    class_: str | None = Field(
        None, alias="class", description="The class column (`class_` in Python); empty for none."
    )
    weight: str | None = Field(None, description="The column of row weights.")
    label: str | None = Field(None, description="The column that names rows; empty for numbers.")
    sup_row: Names = Field((), description="Supplementary rows, by number (from 1) or by name.")
    exclude: Names = Field((), description="Rows left out, by number (from 1) or by name.")
    missing: Literal["mean", "drop", "iterative"] | None = Field(
        None,
        description="Blank numbers: `mean` (the default, except for LDA and CA), `drop` or "
        "`iterative`. MCA makes a modality of blanks, and NMF masks them.",
    )
    scale: Literal["normed", "centered", "none"] = Field("normed", description="PCA's scaling.")
    table: Literal["indicator", "burt"] = Field("indicator", description="The table MCA analyses.")
    passive: Names = Field((), description="Modalities (`variable=level`) that MCA does not fit.")
    ridge: float | None = Field(
        None,
        ge=0,
        le=1e6,
        description="LDA solves with S + rI on standardised variables; by default 0, or 1 when "
        "there are too few rows for the variables.",
    )
    prior_pca: AxisNumber | None = Field(
        None, description="LDA works on this many principal components."
    )


class KeptAxes(Group):
    """The axes kept and shown."""

    k: AxisNumber | None = Field(None, description="Axes kept; up to 5 by default.")
    x: AxisNumber = Field(1, description="The horizontal axis.")
    y: AxisNumber = Field(2, description="The vertical axis.")
    z: AxisNumber | None = Field(None, description="A third axis, for the 3D view.")
    flip: tuple[AxisNumber, ...] = Field((), description="Axes whose direction is reversed.")

    def shown(self, kept: int) -> tuple[int, ...]:
        """The one, two or three different axes shown, from 0. Each is one of those `kept`."""
        asked = [self.x, self.y, *([self.z] if self.z else [])]
        axes: list[int] = []
        for number in asked[:kept]:
            unused = [axis for axis in range(kept) if axis not in axes]
            spare = [axis for axis in unused if axis + 1 not in asked] or unused
            axes.append(number - 1 if number - 1 in unused else spare[0])
        return tuple(axes)
