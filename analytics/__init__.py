"""The statistics, with no web library. `analyse` is the way in from a notebook."""

# `inspect.signature` would otherwise fail on the names imported for typing alone.
from __future__ import annotations

import contextlib
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from analytics.messages import InputError

if TYPE_CHECKING:
    import pandas as pd
    from pyspark.sql import DataFrame

    from analytics.result import Result
    from analytics.table import Table

__all__ = ["InputError", "analyse"]


def analyse(
    data: pd.DataFrame | DataFrame | Table | str | PathLike[str], **settings: Any
) -> Result:
    """Analyses a pandas or Spark DataFrame, a file or an example, with the keys of a link.

    `class` is written `class_`. A `Table` or a Spark DataFrame is immutable, so its sums are kept:
    trying other settings on it reads little again.
    """
    from analytics.cache import uncached
    from analytics.examples import open_source
    from analytics.pipeline import result_of
    from analytics.settings import Settings
    from analytics.settings.reading import Reading
    from analytics.table import Table
    from analytics.table.frames import from_frame

    chosen = Settings.of({key.removesuffix("_"): value for key, value in settings.items()})
    if type(data).__module__.startswith("pyspark.sql."):
        from analytics.spark import from_spark

        data = from_spark(cast("DataFrame", data), chosen.part(Reading))
    with contextlib.nullcontext() if isinstance(data, Table) else uncached():
        if isinstance(data, str | PathLike):
            return result_of(open_source(Path(data), chosen), chosen)
        return result_of(data if isinstance(data, Table) else from_frame(data), chosen)
