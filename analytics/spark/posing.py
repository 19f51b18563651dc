"""What a method fits, for a table on Spark: `analytics.problem.pose`, with a scan for its rows."""

from dataclasses import dataclass, replace

from analytics.cache import cached
from analytics.messages import InputError, Notice, Remedy
from analytics.method import Method
from analytics.problem import Problem, pose, prepared_table, sieve_of, treatment_of_blanks
from analytics.roles import assign_roles
from analytics.row_sets import VIEW, rows_named
from analytics.rows import Rows
from analytics.settings import Fitting
from analytics.settings.analysis import Analysis
from analytics.settings.sampling import Sampling
from analytics.spark.changes import check_filters, coded
from analytics.spark.draws import RowDraw
from analytics.spark.route import Route
from analytics.spark.sampling import planned, sample_of
from analytics.spark.scan import Scan, scan
from analytics.spark.table import SparkRows, SparkTable, Whole

# These read rows only through their sums. Any other method is fitted on the rows held.
FROM_SUMS = frozenset({"pca", "lda", "mca", "ca", "famd"})


@dataclass(frozen=True, eq=False, kw_only=True)
class SparkProblem(Problem):
    whole: Whole


@pose.register
def _pose(source: SparkTable, settings: Fitting, method: Method, width: int) -> Problem:
    table = prepared_table(source, settings)
    assert isinstance(table, SparkTable)
    roles, notices = assign_roles(table, settings.part(Analysis), method)
    check_filters(source, settings)
    route, design = replace(table.route, filters=settings.filter), None
    if settings.sample:
        route, design = planned(table, route, settings.part(Sampling))

    missing = treatment_of_blanks(settings, method)
    with_blanks = {field.name for field in route.fields if field.gappy}
    gappy = tuple(name for name in roles.quantities if name in with_blanks)
    _refuse_row_by_row(settings, gappy if missing == "iterative" else ())
    unclassed = method.needs_class and roles.class_ in with_blanks
    sieve = sieve_of(settings, roles, gappy if missing == "drop" else (), unclassed)
    if roles.weight:
        table.quantity(roles.weight)
    coding, wider, about_bins = coded(table, roles, method)
    route = replace(route, coding=coding, sieve=sieve)

    exact = method.name in FROM_SUMS
    rows, others = _gathered(table, route, _scanned(table, replace(route, coding=wider)))
    found = rows.whole.scan
    sample, extent = None, list[Notice]()
    if design and route.draw:
        sample = sample_of(design, route.draw, found, others["drawn"])
        extent += sample.notices
    if len(rows) < rows.count:
        code = "spark_exact" if exact else "spark_sampled"
        extent.append(Notice(code, count=len(rows), total=rows.count))
    for reference in set(route.references) - found.names:
        rows_named(table, None, [reference])
    notices += sieve.notices(found.tally, table.size)
    if missing == "mean" and (cells := sum(found.blanks[name] for name in gappy)):
        notices.append(Notice("spark_filled", setting="missing", cells=cells))
    if (projected := found.samples.get("projected")) and len(projected) < projected.count:
        notices.append(Notice("spark_projected", count=len(projected), total=projected.count))
    return SparkProblem(
        settings,
        roles,
        rows if exact else rows.whole.held,
        others.get("projected"),
        width,
        sample,
        (*extent, *table.notices, *about_bins, *notices),
        source,
        whole=rows.whole,
    )


def _refuse_row_by_row(settings: Fitting, to_impute: tuple[str, ...]) -> None:
    if to_impute:
        remedies = [Remedy("fill_blanks", {"missing": "mean"})]
        raise InputError("spark_iterative", columns=to_impute, remedies=remedies)
    for key in ("exclude", "sup_row"):
        references = getattr(settings, key)
        if len(kept := [text for text in references if not text.startswith(VIEW)]) < len(
            references
        ):
            raise InputError("spark_lasso", remedies=[Remedy("restore_rows", {key: kept})])


@cached
def _scanned(table: SparkTable, route: Route) -> Scan:
    return table.survey if route == table.surveyed else scan(table.source, route)


@cached
def _gathered(table: SparkTable, route: Route, found: Scan) -> tuple[SparkRows, dict[str, Rows]]:
    """The active rows, and by role the rows at hand."""
    if not any(found.samples.values()):
        if route.draw:
            usual = Remedy("default_size", {"n": None, "rate": None, "stratum_rate": None})
            raise InputError("sample_too_small", count=0, remedies=[usual])
        route.sieve.notices(found.tally, table.size)
    cells, numbers, places = found.rows_held()
    columns = route.table(cells, numbers).columns
    held = replace(table.excerpt(), columns=columns, numbers=numbers)
    by_role = {role: Rows(held, index) for role, index in places.items()}
    weighted = route.sieve.weight or (isinstance(route.draw, RowDraw) and route.draw.weighted)
    active = Rows(held, places["active"], found.samples["active"].marks if weighted else None)
    whole = Whole(table.source, route, found, active)
    return SparkRows(held, active.index, active.weights, whole=whole), by_role
