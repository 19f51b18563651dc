"""The tables that `data=` can name. A link never names a path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from analytics.examples import EXAMPLES, shipped_table
from analytics.messages import InputError, NotFoundError
from analytics.rows import Excerpt
from analytics.settings import Settings
from analytics.settings.reading import Reading
from analytics.table import Table
from dashboard.store import UPLOAD_ID, Store

FIRST_EXAMPLE = next(iter(EXAMPLES))


@dataclass(frozen=True, eq=False)
class Sources:
    store: Store | None = None
    # Tables that whoever started the server gave a name.
    published: Mapping[str, Callable[[], Table]] = field(default_factory=dict)

    def table(self, settings: Settings) -> Table:
        name, options = settings.data or FIRST_EXAMPLE, settings.part(Reading)
        if name in self.published:
            published = self.published[name]()
            if isinstance(published, Excerpt) and (given := options.pairs()):
                raise InputError("spark_reading", key=given[0][0])
            return published
        if self.store and UPLOAD_ID.fullmatch(name):
            return self.store.table(name, options)
        if (table := shipped_table(name, options)) is None:
            raise NotFoundError("unknown_data", data=name[:80])
        return table
