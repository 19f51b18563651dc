"""Excel and OpenDocument workbooks."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from analytics.limits import enforce
from analytics.messages import InputError
from analytics.table.reading.grid import MemoryGrid, Merge
from analytics.table.reading.unpacking import as_damage


def sheets(path: Path, chosen: str | None) -> Iterator[tuple[str, list[str], MemoryGrid]]:
    """The chosen sheet, or else each in turn, hidden ones last, with the names of them all."""
    import python_calamine as calamine

    # Given a path, the library would go by its extension.
    with as_damage("xlsx, xls, ods", calamine.CalamineError, OSError), path.open("rb") as file:
        try:
            book = calamine.CalamineWorkbook.from_filelike(file)
        except calamine.PasswordError:
            raise InputError("locked_file") from None
        listed = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        listed.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
        names = [sheet.name for sheet in listed]
        if chosen is not None and chosen not in names:
            raise InputError("unknown_sheet", sheet=chosen, known=names)
        for name in names if chosen is None else [chosen]:
            try:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            except calamine.CalamineError as error:
                # One stray cell far away makes a sheet span more than the library will hold.
                if span := re.search(r"(\d+) cells requested", str(error)):
                    enforce("sheet_cells", int(span[1]))
                raise
            enforce("sheet_cells", sheet.height * sheet.width)
            rows = sheet.to_python(preserve_errors=True)
            cells = [[c if type(c) is str else _written(c) for c in row] for row in rows]
            top, left = sheet.start or (0, 0)
            merges = partial(_merges, book, name, top, range(left, left + len(cells and cells[0])))
            yield name, names, MemoryGrid(cells, top + 1, merges)


def _merges(book: Any, name: str, top: int, columns: range) -> list[Merge]:
    """Parses the sheet again. The library knows of no merged cells in OpenDocument."""
    import python_calamine as calamine

    try:
        ranges = book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges
    except calamine.MergedCellsNotSupported, calamine.CalamineError:
        return []
    return [
        (left - columns.start, range(first - top, last + 1 - top))
        for (first, left), (last, _) in sorted(ranges)
        if last > first and left in columns
    ]


def _written(cell: Any) -> str:
    if type(cell) is float:
        text = repr(cell).removesuffix(".0")
        # As 1.2340, it cannot be taken for a typed 1.234, which may be over a thousand.
        return text + "0" if text[-4:-3] == "." and 1 <= abs(cell) < 1000 else text
    if type(cell) is bool:
        return str(cell).upper()
    return str(getattr(cell, "value", cell))
