"""Finding the top of the table: its titles, its rows of names and units, its first row of data."""

import re
from dataclasses import dataclass
from itertools import dropwhile, pairwise

import numpy as np

from analytics.messages import InputError
from analytics.settings.reading import Reading
from analytics.table.dates import are_years
from analytics.table.kinds import PERIOD_NAMES, are_whole, name_words
from analytics.table.numbers import NUMBER, is_marker, numbers_in
from analytics.table.reading.grid import Row
from analytics.table.reading.profile import Profile, is_word

UNIT = re.compile(
    r"[(\[].*[)\]]|(?:en|in) .{1,24}|[%‰€$£°].{0,8}|[-–]|units?|unités?|years?|ans|days|jours"
    r"|(?:[kmcµμnd]?[gmlswvj]|t|h|min|ha|[kh]?pa|k?cal|ppm|eur|euros?|usd)[23²³]?(?:/\S{1,6})?",
    re.IGNORECASE,
)
MULTIPLE = re.compile(r"1[ .,]?000")
DECLARATION = re.compile(r"@(?:relation|attribute) ", re.IGNORECASE)
MOST_PREAMBLE = 40
MOST_HEADER_ROWS = 10


@dataclass(frozen=True)
class Top:
    titles: list[Row]
    header: list[Row]
    data: list[Row]


def find_top(profile: Profile, options: Reading) -> Top:
    rows = profile.rows
    if options.header:
        first = next((i for i, row in enumerate(rows) if row.line >= options.header), None)
        if first is None:
            raise InputError("header_past_end", line=options.header, lines=rows[-1].line)
    else:
        first = _first_table_row(profile)
        named = options.header is None and (options.header_rows or _is_header(profile, rows[first]))
        if not named:
            while first and _continues_upwards(profile, rows[first - 1], rows[first]):
                first -= 1
            if not (options.header is None and first and _names_some(profile, rows[first - 1])):
                return Top(rows[:first], [], rows[first:])
            first -= 1
    last = first + (options.header_rows or 1)
    if options.header_rows is None:
        most = min(first + MOST_HEADER_ROWS, len(rows) - 1)
        while last < most and (
            _is_subheader(profile, rows[last - 1], rows[last])
            or (last > first + 1 and _ends_header(profile, rows[last]))
        ):
            last += 1
        if first and not options.header and _groups_names(rows[first - 1], rows[first]):
            first -= 1
    return Top(rows[:first], rows[first:last], rows[last:])


def names_of(header: list[Row], used: list[int]) -> list[str]:
    """One row that names all the `used` columns if there is one, or else the rows joined."""
    columns = range(max(len(row.cells) for row in header))
    worded = [row for row in header[1:] if not (_are_units(row.filled) or _numbers_columns(row))]
    naming = [header[0], *worded]
    own = [" ".join(dict.fromkeys(filter(None, (row.at(j) for row in naming)))) for j in columns]
    chosen = next((row for row in naming if _names_all(row, used[1:])), None)
    if chosen is not None:
        return [chosen.at(j) or own[j] for j in columns]
    names, groups = [], [""] * (len(naming) - 1)
    for j in columns:
        # A merged cell's text stands in its first column only.
        groups = [row.at(j) or group for row, group in zip(naming, groups, strict=False)]
        parts = dict.fromkeys(filter(None, [*groups, naming[-1].at(j)]))
        names.append(" ".join(parts) if naming[-1].at(j) else own[j])
    return names


def _names_all(row: Row, columns: list[int]) -> bool:
    names = [row.at(j) for j in columns]
    return all(names) and len(set(names)) == len(names)


def _are_units(cells: list[str]) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def _first_table_row(profile: Profile) -> int:
    rows = profile.rows

    def is_wide(row: Row) -> bool:
        corner = profile.fields == 2 and len(row.cells) == 2 and not row.at(0)
        enough = len(row.filled) > max(1, profile.fullest / 2) or corner
        return enough and len(row.cells) >= profile.fields - 1 and not DECLARATION.match(row.at(0))

    first = next((i for i, row in enumerate(rows) if is_wide(row)), 0)
    # A logger's details, or a sentence cut at its spaces, may have more cells than the table.
    for i in range(first, min(first + MOST_PREAMBLE, len(rows) - 1)):
        if _names_each(profile, rows[i]):
            if any(_overflows(profile, row) for row in rows[first:i]):
                first = i
            break
        if profile.figures(rows[i]) > profile.words(rows[i]):
            break
    # In a narrow table, lines such as "Source,INSEE" are as wide as the header that follows them.
    for later in range(first + 1, min(first + MOST_PREAMBLE, len(rows) - 1)):
        row, above = rows[later], rows[first:later]
        if not is_wide(row):
            continue
        gap = row.line in profile.after_gap
        pairs = all(len(other.filled) <= 2 and other.at(0) for other in above)
        preamble = (
            all(other.filled[0].startswith("#") or other.filled[0].endswith(":") for other in above)
            or (pairs and (gap or len(row.filled) > 2) and (gap or profile.numeric))
            or (gap and profile.words(row) > 1 and len(above) <= 3)
        )
        names = preamble and _names_figures(profile, row) and not _are_units(row.filled)
        if names and _are_no_data(profile, [*above, row]):
            return later
    return first


def _overflows(profile: Profile, row: Row) -> bool:
    return any(row.texts[profile.fields :]) and row.at(0) != "#"


def _names_each(profile: Profile, row: Row) -> bool:
    fits = len(row.cells) == len(set(row.filled)) == profile.fields and bool(profile.numeric)
    return fits and all(map(is_word, row.filled)) and not _are_units(row.filled)


def _are_no_data(profile: Profile, rows: list[Row]) -> bool:
    """Whether none of these rows, down to a would-be header, shares a modality with the table."""
    recurrences = [profile.recurrence(row) for row in rows[-4:]]
    telling = bool(profile.numeric or recurrences[-1]) or len(rows[-1].filled) > 2
    return telling and not any(again for found in recurrences for _, again, _ in found)


def _names_figures(profile: Profile, row: Row) -> bool:
    if profile.figures(row):
        return _is_scale(profile, row)
    return 2 * profile.words(row) >= len(profile.numeric)


def _is_header(profile: Profile, row: Row) -> bool:
    if len(profile.rows) == 1:
        return not profile.numeric
    if len(row.cells) == profile.fields - 1 and any(r.at(len(row.cells)) for r in profile.rows):
        return any(map(is_word, row.filled)) or _is_scale(profile, row)
    recurrence = profile.recurrence(row)
    if not profile.numeric:
        return not _is_one_of_the_rows(row, recurrence)
    words, figures = profile.words(row), profile.figures(row)
    again = [again for _, again, _ in recurrence]
    if words >= max(figures, 1):
        # A phrase that stands for a missing number is not a name.
        phrases = sum(row.at(j) in profile.below(row, j) for j in profile.numeric)
        return phrases < words
    if _is_scale(profile, row) or (not figures and not any(again) and not _is_all_markers(row)):
        return True
    labels = [j for j in profile.textual if len(profile.below(row, j)) == len(profile.rows) - 1]
    corner = bool(labels) and labels[0] == 0 and not row.at(0)
    return corner or words > 1 or (len(again) > 1 and not any(again))


def _is_all_markers(row: Row) -> bool:
    return all(map(is_marker, row.filled[1:])) and len(set(row.filled[1:])) < len(row.filled[1:])


def _is_one_of_the_rows(row: Row, recurrence: list[tuple[str, bool, set[str]]]) -> bool:
    """In a table of modalities, a name comes again only where levels are "x" and "not x"."""
    if len(set(row.filled)) < len(row.filled):
        return 2 * sum(again for _, again, _ in recurrence) > len(recurrence) > 0
    ordinary = [
        again and not any(re.search(rf"\W{re.escape(cell)}$", level) for level in levels)
        for cell, again, levels in recurrence
    ]
    return bool(ordinary) and sum(ordinary) >= 0.75 * len(ordinary)


def _is_scale(profile: Profile, row: Row) -> bool:
    """Whether the row's numbers are names: years, wavelengths, dates, or 0, 1, 2, …"""
    figures = [j for j in profile.numeric if row.at(j) and not is_word(row.at(j))]
    columns = [j for j in figures if NUMBER.fullmatch(row.at(j))]
    sample = [other for other in profile.rows if other.line > row.line][:40]
    dated = [j for j in figures if j not in columns and not is_marker(row.at(j))]
    if dated and sample and all(NUMBER.fullmatch(sample[-1].at(j)) for j in dated):
        return True
    if not columns or not sample:
        return False
    names = numbers_in([row.at(j) for j in columns])
    values = numbers_in([other.at(j) for other in sample for j in columns])
    values = values.reshape(len(sample), len(columns))
    known = values[~np.isnan(values)]
    steps = np.diff(names)
    outside = ~((values <= names).any(axis=0) & (values >= names).any(axis=0))
    ordered = bool((steps > 0).all() or (steps < 0).all())
    if are_years(names) and len(set(names)) >= min(2, len(names)):
        years_below = sum(are_years(known[i : i + 1]) for i in range(min(len(known), 200)))
        if (len(names) > 1 or outside.all()) and 2 * years_below < min(len(known), 200):
            return True
    if len(names) > 2 and len(set(names)) == len(names) and len(sample) >= 10:
        # Items known by number, over marks on a short scale.
        counted = len(names) > 4 - bool(profile.textual) and names[0] <= 1 and (steps == 1).all()
        if counted or (len(np.unique(known)) <= 12 and outside.mean() > 0.7):
            return not (counted and any(other.texts[1:] == row.texts[1:] for other in sample))
    if not ordered or len(names) < 2:
        return False
    # Rows of spectra or cumulated counts are in order too, but then so are their neighbours.
    if 2 * np.count_nonzero((np.diff(values) * steps[0] > 0).all(axis=1)) > len(sample):
        return False
    even = len(names) > 2 and all(np.isclose(a, b) for a, b in pairwise(steps))
    unlike = (are_whole(names) and not are_whole(known)) or (outside.all() and len(sample) > 5)
    # A series may rise year after year, but its labels come again where names would not.
    if any(row.at(j) in profile.below(row, j) for j in profile.textual):
        return False
    return bool(profile.words(row)) or len(names) >= 8 or bool(even and unlike)


def _is_subheader(profile: Profile, above: Row, row: Row) -> bool:
    """A row of units, of longer names, or of names under their groups."""
    if profile.figures(row):
        if _numbers_columns(row):
            return _is_unlike_data(profile, row)
        # Among units, 1000 stands for thousands.
        units = [cell for cell in row.filled if not MULTIPLE.fullmatch(cell)]
        if not row.at(0) and any(map(is_word, units)) and all(map(UNIT.fullmatch, units)):
            return True
        return not _names_all(above, profile.numeric) and _is_scale(profile, row)
    recurrence = profile.recurrence(row)
    words = [row.at(j) for j in profile.numeric if is_word(row.at(j))]
    phrases = any(row.at(j) in profile.below(row, j) for j in profile.numeric if is_word(row.at(j)))
    # Survey tools name each choice of a question under it, with the text that its cells hold.
    named = [j for j in profile.textual[1:] if row.at(j) and not above.at(j)]
    if named and profile.numeric and not any(row.at(j) for j in profile.numeric):
        return True
    if phrases or any(again and not is_marker(cell) for cell, again, _ in recurrence):
        return False
    labels = [row.at(j) for j in profile.textual if not is_marker(row.at(j))]
    # pandas writes the name of its index on a line of its own. So does a cross table whose
    # corner says what its columns are: TIME, 2019, 2020.
    if profile.numeric and row.filled == [row.at(0)]:
        periods = " ".join(name_words(above.at(0))) in PERIOD_NAMES and profile.figures(above) > 1
        if periods or (not above.at(0) and _is_unlike_labels(profile, row)):
            return True
    if not words and not labels and _are_units(row.filled):
        return True
    if words and (_are_units(words) or len(set(words)) > 1):
        return True
    ragged_above, plenty = not _names_all(above, profile.columns[1:]), len(profile.rows) >= 20
    if len(words) > (0 if ragged_above else 1) and not labels:
        return True
    if words and ((plenty and recurrence) or _is_unlike_labels(profile, row)):
        return True
    return len(recurrence) > 1 and (ragged_above or (plenty and len(recurrence) > 2))


def _ends_header(profile: Profile, row: Row) -> bool:
    """Whether a row under several others of the header still describes the columns.

    Its label is unlike those of the rows, and it has no number: a release date at most.
    """
    dated = 0 in profile.numeric and is_word(row.at(0))
    unlike = dated or (bool(row.at(0)) and _is_unlike_labels(profile, row))
    return unlike and not any(map(NUMBER.fullmatch, row.filled))


def _numbers_columns(row: Row) -> bool:
    """Statistical yearbooks number their columns: (1), (2), (3), or A, 1, 2, 3."""
    cells = [cell.strip("()[]") for cell in row.filled]
    numbers = list(dropwhile(lambda cell: len(cell) == 1 and cell.isalpha(), cells))
    return len(numbers) > 2 and numbers == [str(i + 1) for i in range(len(numbers))]


def _is_unlike_data(profile: Profile, row: Row) -> bool:
    """Whether the row has brackets that the next lacks, or a number where words belong."""
    following = next((other for other in profile.rows if other.line > row.line), row)
    if row.filled[-1][0] in "([" and following.filled[-1][0] not in "([":
        return True
    return any(row.at(j).isdigit() and is_word(following.at(j)) for j in profile.textual)


def _is_unlike_labels(profile: Profile, row: Row) -> bool:
    """Whether every other label of the first column has a digit, or a capital, that this lacks."""
    others = profile.below(row, 0)
    return (
        0 in profile.textual
        and len(others) > 3
        and any(
            all(re.search(sign, label) for label in others) and not re.search(sign, row.at(0))
            for sign in (r"\d", "[A-Z]")
        )
    )


def _groups_names(above: Row, header: Row) -> bool:
    """Whether the sparse row over a header tells its repeated names apart."""
    repeats = len(set(header.filled)) < len(header.filled)
    unnamed = any(cell and not header.at(j) for j, cell in enumerate(above.texts))
    adjacent = above.line + 1 == header.line and len(above.cells) == len(header.cells)
    return adjacent and any(above.texts[1:]) and (repeats or unnamed)


def _names_some(profile: Profile, row: Row) -> bool:
    """Whether a sparse row, right above the data, is a header with many blanks."""
    adjacent = not any(line == row.line + 2 for line in profile.after_gap)
    return (
        adjacent
        and len(row.cells) == profile.fields
        and len(row.filled) > 1
        and bool(profile.words(row))
    )


def _continues_upwards(profile: Profile, above: Row, first: Row) -> bool:
    """Whether a row that looked like a title is only a sparse row of data."""
    adjacent = above.line + 1 == first.line and len(above.cells) == profile.fields
    recurs = any(again for _, again, _ in profile.recurrence(above))
    return adjacent and (recurs or profile.figures(above) > profile.words(above))
