"""From a file to a Table."""

from dataclasses import replace
from pathlib import Path

from analytics.settings.reading import Reading
from analytics.table.frames import from_frame
from analytics.table.table import Table


def read_table(path: Path, options: Reading | None = None) -> Table:
    import pandas as pd

    return replace(from_frame(pd.read_csv(path)), name=path.name)
