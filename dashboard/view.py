"""All that a page is made from: the link's settings, the language, and the data they name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from analytics.messages import InputError
from analytics.method import Method
from analytics.pipeline import method_of, result_of, with_presets
from analytics.problem import prepared_table
from analytics.result import Result
from analytics.settings import Settings
from analytics.table import Table
from dashboard.figures.theme import Look
from dashboard.locales import Translator
from dashboard.sources import Sources

if TYPE_CHECKING:
    from dashboard.components.tables import Listing

MOST_PIXELS = 4000


@dataclass(eq=False)
class View:
    """Lives for one request. The properties raise `InputError`, and cost nothing until asked."""

    # As the link has them. `settings` adds an example's presets.
    asked: Settings
    t: Translator = field(default_factory=Translator)
    sources: Sources = field(default_factory=Sources)
    path: str = "/"
    # Where the app is mounted, with both slashes.
    prefix: str = "/"
    # Each graph's width and height in the browser, by id.
    sizes: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # Whether slow parts are worked out now, or left for the request that follows at once.
    patient: bool = True
    page_lines: int = 12
    # Filled in while the page is made.
    unfinished: bool = False
    listings: list[Listing] = field(default_factory=list)

    @cached_property
    def source(self) -> Table:
        """The table as it was read."""
        return self.sources.table(self.asked)

    @cached_property
    def settings(self) -> Settings:
        return with_presets(self.source, self.asked)

    @cached_property
    def table(self) -> Table:
        """The table as the link prepares and recodes it."""
        return prepared_table(self.source, self.settings)

    @cached_property
    def method(self) -> Method:
        return method_of(self.source, self.settings)

    @property
    def result(self) -> Result:
        if isinstance(self._outcome, InputError):
            raise self._outcome
        return self._outcome

    @cached_property
    def _outcome(self) -> Result | InputError:
        """A failure is kept too, since many parts of a page ask."""
        try:
            return result_of(self.source, self.settings)
        except InputError as error:
            return error

    @cached_property
    def axes(self) -> tuple[int, ...]:
        """Those shown, from 0."""
        return self.settings.shown(self.result.k)

    def changed(self, changes: Mapping[str, Any]) -> View:
        """The view of a link that differs by `changes`."""
        asked = self.asked.changed(changes)
        return View(asked, self.t, self.sources, self.path, self.prefix, self.sizes, self.patient)

    def look(self, graph: str = "", width: int = 680, height: int = 520) -> Look:
        """For the graph of that id. The size given serves until the browser has measured it."""
        width, height = (min(side, MOST_PIXELS) for side in self.sizes.get(graph, (width, height)))
        asked = self.asked
        return Look(self.t, asked.theme, asked.present, width, height, asked.short_names)

    def url(self, route: str, **extra: object) -> str:
        """The address of a route, such as `result.json`, for these settings in this language."""
        pairs = self.asked.changed({"lang": self.t.lang}).pairs()
        return f"{self.prefix}{route}?{urlencode([*pairs, *extra.items()], safe=':,')}"
