"""Finding the bottom of the table: the totals and the notes under it."""

import re
from dataclasses import dataclass

import numpy as np

from analytics.table.levels import folded
from analytics.table.numbers import NUMBER, numbers_in
from analytics.table.reading.grid import Row
from analytics.table.reading.profile import Profile

NOTE = re.compile(
    r"(?:sources?|notes?|n\.?b\.?|lecture|champ|remarques?|legende|copyright|unites?"
    r"|quellen?|anmerkung(?:en)?|hinweise?)\b"
    r"|[*#©†`]|\(\w\) |[(\[]\d+ (?:rows?|lignes?)"
)
TOTAL = re.compile(
    r"(?:grand |sous-|sub-?)?(?:total|totals|totaux|totale|sum|somme|ensemble|overall|gesamt|summe"
    r"|insgesamt|zusammen|gesamt(?:ergebnis|summe)|totaal|mittelwert|durchschnitt"
    r"|mean|average|moyennes?|median|mediane|ecart[- ]type|std\.? ?dev|standard deviation"
    r"|standardabweichung)"
    r"(?: (?:general|generale|france|national|result|resultat|(?:des?|du|of|all) .*|\(.*\)))?"
    r"[ :*]*"
)
# These are names too, so they only label a summary in company, or on a row that lacks cells.
STATISTIC = re.compile(
    r"(?:min|max|minimum|maximum|n|count|effectif|anzahl|s\.?d|std|s\.?e\.?m?|var|variance|varianz"
    r"|cv|range|etendue|q[13]|[257][05] ?%|avg|moy|all|tous|toutes|alle)[ .:*]*"
)


@dataclass(frozen=True)
class Bottom:
    totals: list[Row]
    notes: list[Row]


def is_total_label(text: str) -> bool:
    return bool(TOTAL.fullmatch(folded(text)))


def find_bottom(profile: Profile, rows: list[Row], ends_in_newline: bool) -> Bottom:
    """`rows` are the grid's last that are not blank, none of them above the table's first."""
    stop = len(rows)
    for i in reversed(range(1, len(rows))):
        row = rows[i]
        first, figures = row.filled[0], profile.figures(row)
        misshapen = len(row.cells) != profile.fields
        after_gap = row.line in profile.after_gap
        sparse = len(row.filled) <= max(1, min(2, profile.fullest - 1), profile.fullest // 4)
        lone = len(row.filled) == 1 and not figures
        # A row of data can start with "Source", or follow a blank line, but it has its numbers.
        odd = misshapen or (not figures and (sparse or bool(profile.numeric)))
        sentence = len(first.split()) > 5 or ": " in first
        # A lone cell on which the file stops short is a truncated row.
        unpadded = len(row.cells) == 1 and (ends_in_newline or i + 1 < len(rows))
        if (
            (
                odd
                and NOTE.match(folded(" ".join(row.filled[:2])))
                and not _is_modality(profile, row)
            )
            or (after_gap and odd and (sparse or not figures) and not NUMBER.fullmatch(first))
            or (lone and (sentence or unpadded))
        ):
            stop = i
        elif not (sparse or (misshapen and not figures)):
            break
    last = stop
    while last > 1 and _is_summary_label(rows[last - 1].filled[0]):
        last -= 1
    if not _are_summary(profile, rows[last:stop], rows[:last]):
        last = stop
    while last > 1 and _is_total(profile, rows[last - 1], rows[: last - 1]):
        last -= 1
    return Bottom(rows[last:stop], rows[stop:])


def _is_summary_label(text: str) -> bool:
    return is_total_label(text) or bool(STATISTIC.fullmatch(folded(text)))


def _are_summary(profile: Profile, rows: list[Row], above: list[Row]) -> bool:
    """Whether the last rows, which have labels such as Mean, SD or Max, describe those above."""
    labels = {row.filled[0] for row in rows}
    if not rows or len(labels) < len(rows) or len(above) <= len(rows) / 2:
        return False
    earlier = (row for row in (*above, *profile.rows[1:]) if row.line < rows[0].line)
    if any(row.filled[0] in labels for row in earlier):
        return False
    if not all(map(profile.figures, rows)):
        return False
    if len(rows) > 1:
        return len(rows) > 2 or any(map(is_total_label, labels))
    (row,) = rows
    # The margins of a cross table have one name.
    margin = any(other.filled[-1] == row.filled[0] for other in profile.rows[:5])
    sparse = len(row.filled) < min(len(other.filled) for other in above)
    return margin or sparse or row.line in profile.after_gap


def _is_modality(profile: Profile, row: Row) -> bool:
    return any(
        other.at(0) == row.at(0) and profile.figures(other)
        for other in profile.rows
        if other.line < row.line
    )


def _is_total(profile: Profile, row: Row, above: list[Row]) -> bool:
    labels = [(j, row.at(j)) for j in profile.columns if is_total_label(row.at(j))]
    if not labels or not profile.figures(row):
        return False
    column, label = labels[0]
    others = [other for other in {*above, *profile.rows[1:]} if other.line < row.line]
    if any(other.at(column) == label for other in others):
        return False
    if len(row.filled) < profile.fullest or column in profile.numeric:
        return True
    # A complete row may be a firm named Total, or the only one of size "average". A real total
    # tops its column or is near its mean.
    repeating = len({other.at(column) for other in others}) <= len(others) / 2
    columns = [j for j in profile.numeric if NUMBER.fullmatch(row.at(j))]
    own = numbers_in([row.at(j) for j in columns])
    cells = numbers_in([other.at(j) for other in others for j in columns])
    values = np.ma.masked_invalid(cells.reshape(len(others), len(columns)))
    central = np.abs(own - values.mean(axis=0)) <= values.std(axis=0) / (7 if repeating else 1)
    added = np.isclose(own, values.sum(axis=0).filled(0), rtol=0.01) | (own > values.max(axis=0))
    return not (repeating or folded(label) == "total") or bool(added.any() or central.all())
