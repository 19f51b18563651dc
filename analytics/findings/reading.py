"""The rules that turn a result into findings. docs/findings.md gives each threshold's meaning."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from analytics.arrays import Floats, Mask, ratio
from analytics.cache import cached
from analytics.findings import vtests
from analytics.findings.contributions import column_shares, points_of, row_point, row_shares
from analytics.findings.selection import references_of
from analytics.findings.statements import (
    AxesThatMatter,
    BeyondCount,
    DominantRows,
    Finding,
    Opposition,
    Point,
    Side,
    TooClose,
)
from analytics.grouping import group_means
from analytics.interpretation.axis_count import count_axes
from analytics.interpretation.contingency import count_columns, crosses_columns
from analytics.methods import METHODS
from analytics.result import Result
from analytics.roles import MANY_LEVELS

NAMED = 4
READ_AXES = 5
# A point is named if it weighs this much beside the first of its side, and of its axis.
OF_SIDE, OF_AXIS = 0.5, 0.2
# On many rows anything is significant, so a companion must also have this correlation, or lie
# this many standard deviations from the centre.
SMALLEST_EFFECT = 0.3
# Rows dominate if they make this share of an axis with at most this share of the weight.
DOMINANT_SHARE, DOMINANT_MASS = 0.25, 0.05
# Beside a remote row, one that makes this share of the axis is named too.
LARGE_SHARE = 0.1
# Rows that make this share of an axis are named even if the axis is not read.
OWN_AXIS_SHARE = 0.75


def read(result: Result, shown: Sequence[int] = (0, 1)) -> list[Finding]:
    """The first axes that matter, and those `shown`. Of mere chance, nothing else is said."""
    matter = AxesThatMatter(count_axes(result))
    findings: list[Finding] = [matter]
    if matter.silent:
        return findings
    if not matter.count:
        return findings + [_active(result, axis) for axis in sorted(shown) if axis < result.k]
    axes = sorted({*range(min(matter.count, READ_AXES)), *shown} & set(range(result.k)))
    for axis in axes:
        findings += _read_axis(result, axis, axis < matter.count)
    # A row that makes an axis of its own hides the variable in which it is remote.
    later = sorted(set(range(min(result.k, READ_AXES))) - set(axes))
    lone = (_dominant_rows(result, axis) for axis in later)
    findings += [rows for rows in lone if rows and rows.share >= 100 * OWN_AXIS_SHARE]
    return findings + [run for run in _too_close(result, matter) if run.first <= axes[-1]]


@cached
def _read_axis(result: Result, axis: int, matters: bool) -> list[Finding]:
    found: list[Finding | None] = [_active(result, axis)]
    if matters:
        found += [_classes(result, axis), _rows(result, axis), _companions(result, axis)]
    else:
        found.append(BeyondCount(axis))
    return list(filter(None, [*found, _dominant_rows(result, axis)]))


def _side(point: Callable[[int], Point], strength: Floats, among: Mask) -> Side:
    places = np.flatnonzero(among)
    # Rounding must not order two points of the same strength.
    places = places[np.argsort(-strength[places].astype(np.float32), kind="stable")]
    count = NAMED if len(places) > NAMED + 1 else len(places)
    return Side(tuple(map(point, places[:count].tolist())), len(places) - count)


def _ends(point: Callable[[int], Point], signed: Floats) -> tuple[Side, Side]:
    """`signed` is each point's weight in the axis, with the sign of its coordinate."""
    floor = OF_AXIS * np.abs(signed).max()
    high, low = (
        _side(point, toward, (toward > 0) & (toward >= max(floor, OF_SIDE * toward.max())))
        for toward in (signed, -signed)
    )
    return high, low


def _active(result: Result, axis: int) -> Opposition:
    points, signed = column_shares(result, axis)
    return Opposition(axis, "active", *_ends(points.__getitem__, signed))


def _rows(result: Result, axis: int) -> Opposition | None:
    """In a table of counts, named rows are read as the columns are."""
    if not count_columns(result) or not result.rows.label:
        return None
    return Opposition(axis, "rows", *_ends(partial(row_point, result), row_shares(result, axis)))


def _marked(n: int, vtest: Floats, masses: Floats, tests: int) -> Floats:
    """Modalities' correlations with an axis, or 0 where chance or a small gap would do."""
    cor = vtest / np.sqrt(n - 1)
    gap = np.abs(cor) * np.sqrt(ratio(np.maximum(1 - masses, 0), masses))
    return np.asarray(cor * ((np.abs(vtest) >= vtests.threshold(tests)) & (gap >= SMALLEST_EFFECT)))


def _split(points: list[Point], signed: Floats) -> tuple[Side, Side]:
    point = points.__getitem__
    return _side(point, signed, signed > 0), _side(point, -signed, signed < 0)


def _classes(result: Result, axis: int) -> Opposition | None:
    """LDA's classes, or else a class that takes no part in the analysis."""
    roles, rows = result.problem.roles, result.rows.rows
    listed = (*roles.active, *roles.sup_quantities, *roles.sup_nominals)
    if (
        not roles.class_
        or crosses_columns(result)
        or (roles.class_ in listed and not result.classifier)
    ):
        return None
    levels = rows.table[roles.class_].as_nominal().levels
    if len(levels) > MANY_LEVELS and not result.classifier:
        return None
    codes, masses = rows.codes(roles.class_).astype(np.intp), rows.masses
    centred = result.rows.coord[:, axis] - masses @ result.rows.coord[:, axis]
    shares, gaps = group_means(centred[:, None], codes, masses, len(levels) + 1)
    shares = shares[:-1]  # blanks are no class
    vtest = vtests.of_mean(gaps[:-1, 0], masses @ centred**2, shares, np.array(len(rows), float))
    # LDA's axes were made for these classes, and have had their own test.
    signed = (
        vtest if result.classifier else _marked(len(rows), vtest, shares, len(levels) * result.k)
    )
    points = [Point(level, "modality", f"{roles.class_}={level}") for level in levels]
    high, low = _ends(points.__getitem__, signed * np.abs(signed))
    return Opposition(axis, "classes", high, low) if high or low else None


def _companions(result: Result, axis: int) -> Opposition | None:
    clouds = [result.clouds[n] for n in ("sup_variables", "sup_modalities") if n in result.clouds]
    tests = sum(map(len, clouds)) * result.k
    points: list[Point] = []
    signed: list[float] = []
    for cloud in clouds:
        points += points_of(cloud)
        if cloud.vtest is not None and cloud.masses is not None:
            signed += list(_marked(result.n, cloud.vtest[:, axis], cloud.masses, tests))
        elif cloud.cor is not None:
            least = np.tanh(vtests.threshold(tests) / np.sqrt(max(result.n - 3, 1e-9)))
            cor = cloud.cor[:, axis]
            signed += list(cor * (np.abs(cor) >= max(least, SMALLEST_EFFECT)))
        elif cloud.coord is not None and cloud.cos2 is not None:
            # Profiles of counts have no test: half of the point must lie along the axis.
            cos2 = cloud.cos2[:, axis]
            signed += list(np.sign(cloud.coord[:, axis]) * cos2 * (cos2 >= 0.5))
    high, low = _split(points, np.array(signed))
    return Opposition(axis, "supplementary", high, low) if high or low else None


@cached
def _dominant_rows(result: Result, axis: int) -> DominantRows | None:
    """Rows too far out for a Gaussian cloud of that size, which together make much of the axis."""
    masses, squares = result.rows.rows.masses, result.rows.coord[:, axis] ** 2
    squares = ratio(squares, masses @ squares)
    remote = squares >= vtests.threshold(len(squares)) ** 2
    # Shares of the rows at hand are not shares of the axis when others lie elsewhere.
    if (
        not remote.any()
        or crosses_columns(result)
        or result.problem.rows.count > len(result.problem.rows)
    ):
        return None
    shares = masses * squares
    remote |= (shares >= LARGE_SHARE) & (squares >= vtests.threshold() ** 2)
    share, places = float(shares[remote].sum()), np.flatnonzero(remote)
    if share < DOMINANT_SHARE or (masses[remote].sum() > DOMINANT_MASS and len(places) > 2):
        return None
    rows = _side(partial(row_point, result), shares, remote)
    return DominantRows(axis, rows, len(places), 100 * share, tuple(references_of(result, places)))


def _too_close(result: Result, matter: AxesThatMatter) -> Iterator[TooClose]:
    """North's rule: two eigenvalues are told apart if their gap exceeds its standard error."""
    if not METHODS[result.method].nested:
        return
    values = result.eigenvalues[: matter.count + 1]
    if result.classifier:  # squared canonical correlations
        error = 2 * np.sqrt(values / result.n) * (1 - values)
    elif "chi2" in result.statistics:  # the same, where what was counted is the sample
        error = 2 * np.sqrt(values * result.eigenvalues.sum() / result.statistics["chi2"])
    else:
        error = values * np.sqrt(2 / result.n)
    first = 0
    for close, run in groupby((-np.diff(values) <= error[:-1]).tolist()):
        last = first + len(list(run))
        if close:
            yield TooClose(first, last)
        first = last
