"""How a result is shown. No analysis depends on these."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import Group, Names, split_parts


class Data(Group):
    """Which table is opened."""

    data: str | None = Field(None, description="An example's name, or an upload's id.")


class Display(Group):
    """How a result is shown."""

    color: str | None = Field(
        None, description="A column, or `(cos2)`, `(contrib)` or `(cluster)`; empty for none."
    )
    biplot: bool = Field(False, description="Draw the variables on the individuals' plane.")
    ellipses: Literal["none", "concentration", "confidence"] = Field(
        "none", description="95 % ellipses of the coloured classes: of their rows, or their means."
    )
    labels: int | None = Field(None, ge=0, le=300, description="The most rows labelled.")
    short: Names = Field((), description="`column:name` gives a column a short name in figures.")
    zoom: tuple[float, ...] = Field(
        (), max_length=4, description="The plane's window: left, right, bottom, top."
    )
    plane: str | None = Field(None, description="The main figure, where a method has several.")
    side: str | None = Field(None, description="The figure beside it.")
    chart: str | None = Field(None, description="The figure under that one.")
    tab: str | None = Field(None, description="The tab open under the figures.")
    view: str | None = Field(None, description="What the tab shows, where it has a choice.")
    sort: int | None = Field(
        None, description="The table's sorting column, from 1; negative for descending."
    )
    page: int = Field(1, ge=1, le=10**9, description="The table's page.")
    lang: Literal["en", "fr"] | None = Field(None, description="By default the browser's.")
    theme: Literal["light", "dark"] = Field("light", description="The colour theme.")
    present: bool = Field(False, description="Large type and no side panel, for a projector.")

    @property
    def short_names(self) -> dict[str, str]:
        items = map(split_parts, self.short)
        return {parts[0]: ":".join(parts[1:]) for parts in items if any(parts[1:])}
