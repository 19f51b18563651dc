"""Files that declare their columns: Parquet, SPSS and Stata."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from analytics import progress
from analytics.limits import enforce
from analytics.messages import InputError, Notice
from analytics.table import arrow
from analytics.table.columns import Column, Nominal, number_label
from analytics.table.levels import tidy
from analytics.table.reading.grid import BATCH_CELLS, Batch, Irregularities
from analytics.table.reading.unpacking import as_damage

# pyreadstat skips the rows before each batch anew, so its batches are large.
STATISTICAL_BATCH_CELLS = 10_000_000


@dataclass
class TypedSource:
    names: list[str]
    height: int
    chunks: Callable[[], Iterable[list[pa.Array]]]
    row_names: bool = False
    # The order of the declared modalities, and whether it means something, by column.
    levels: dict[int, tuple[list[str], bool]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def __post_init__(self) -> None:
        enforce("columns", len(self.names))
        enforce("cells", len(self.names) * self.height)

    def glance(self) -> Batch | None:
        first = next(self.batches({}, Irregularities()), None)
        return first and Batch([column[:100] for column in first.columns], first.lines[:100])

    def batches(self, floats: Mapping[int, str], seen: Irregularities) -> Iterator[Batch]:
        done = 0
        for columns in self.chunks():
            progress.advance(done, max(self.height, 1))
            if columns and (rows := len(columns[0])):
                yield Batch(columns, np.arange(done + 1, done + rows + 1))
                done += rows

    def as_declared(self, position: int, column: Column) -> Column:
        """A column that the file calls categorical is nominal, in the file's order."""
        if position not in self.levels or column.kind == "empty":
            return column
        declared, ordinal = self.levels[position]
        found = column.as_nominal()
        rank = {tidy(level): i for i, level in reversed(list(enumerate(declared)))}
        order = np.argsort([rank.get(level, len(rank)) for level in found.levels], kind="stable")
        recode = np.append(np.argsort(order), len(order))
        levels = [found.levels[i] for i in order]
        return Nominal.of(column.name, recode[found.codes], levels, ordinal)


def parquet_source(path: Path) -> TypedSource:
    import pyarrow.parquet as pq

    refusals = ("Parquet", pa.ArrowException, OSError, ValueError)
    with as_damage(*refusals), pq.ParquetFile(path) as file:
        schema, height = file.schema_arrow, file.metadata.num_rows
    # pandas writes its index last, and a placeholder if the index has no name.
    nested = [f.name for f in schema if pa.types.is_nested(f.type) or "binary" in str(f.type)]
    order = [j for j, f in enumerate(schema) if f.name not in nested]
    order.sort(key=lambda j: schema[j].name != "__index_level_0__")
    names = [schema[j].name.removeprefix("__index_level_0__") for j in order]

    def chunks() -> Iterator[list[pa.Array]]:
        with as_damage(*refusals), pq.ParquetFile(path) as file:
            for batch in file.iter_batches(max(1000, BATCH_CELLS // len(schema))):
                for position, j in enumerate(order):
                    if pa.types.is_dictionary(kind := schema[j].type):
                        declared = batch.column(j).dictionary.cast(pa.string()).to_pylist()
                        source.levels.setdefault(position, (declared, kind.ordered))
                yield [_plain(batch.column(j)) for j in order]

    source = TypedSource(names, height, chunks, row_names=names[:1] == [""])
    if nested:
        source.notices.append(Notice("nested_columns", columns=nested))
    return source


def _plain(column: pa.Array) -> pa.Array:
    """As float64 if that loses nothing, and otherwise as text."""
    kind = column.type
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return column.cast(pa.float64())
    if pa.types.is_integer(kind) or pa.types.is_duration(kind):
        whole = column.cast(pa.int64()) if pa.types.is_duration(kind) else column
        floats = whole.cast(pa.float64(), safe=False)
        exact = not (np.abs(arrow.to_numpy(floats, np.float64)) >= 2**53).any()
        return floats if exact else whole.cast(pa.string())
    if pa.types.is_timestamp(kind):
        column = column.cast(pa.timestamp("s"), safe=False)
    return column.cast(pa.string())


def statistical_source(path: Path, program: str) -> TypedSource:
    import pyreadstat

    reader: Any = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta

    def read(**options: Any) -> tuple[dict[str, list[Any]], Any]:
        refusals = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError)
        with as_damage(program, *refusals):
            columns, about = reader(str(path), output_format="dict", **options)
        return columns, about

    _, about = read(metadataonly=True)
    names: list[str] = about.column_names
    if not names:
        raise InputError("empty_file")
    enforce("cells", len(names) * (about.number_rows or 0))
    step = max(1, STATISTICAL_BATCH_CELLS // len(names))
    parts: list[list[pa.Array]] = []
    for start in count(0, step):
        columns, _ = read(row_offset=start, row_limit=step)
        parts.append([_from_values(columns[name]) for name in names])
        if len(parts[-1][0]) < step or start + step == about.number_rows:
            break
    source = TypedSource(names, sum(len(part[0]) for part in parts), lambda: parts)
    partly = []
    for j, name in enumerate(names):
        labels = dict(sorted(about.variable_value_labels.get(name, {}).items(), key=_label_order))
        if not labels:
            continue
        found = {value for part in parts for value in part[j].unique().to_pylist()} - {None, ""}
        labelled = found & labels.keys()
        # A scale with its ends labelled, or an age with 99 for "refused", is still a number.
        if 2 * len(labelled) <= len(found):
            partly += [name] if labelled else []
            continue
        texts = {v: str(labels.get(v, v if isinstance(v, str) else number_label(v))) for v in found}
        for part in parts:
            part[j] = arrow.strings([texts.get(value, "") for value in part[j].to_pylist()])
        order = [texts[value] for value, _ in sorted(texts.items(), key=_label_order)]
        source.levels[j] = order, about.variable_measure.get(name) == "ordinal"
    if partly:
        source.notices.append(Notice("partly_labelled", setting="na", columns=partly))
    return source


def _label_order(item: tuple[Any, str]) -> tuple[bool, Any]:
    return isinstance(item[0], str), item[0]


def _from_values(values: Any) -> pa.Array:
    if isinstance(next((value for value in values if value is not None), 0), int | float):
        floats = np.array(values, dtype=float)
        return arrow.from_numpy(floats, ~np.isnan(floats))
    return arrow.strings(["" if value is None else str(value) for value in values])
