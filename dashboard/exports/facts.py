"""The method and the preparation, in words, for someone who does not have the link."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from babel.dates import format_date

from analytics.problem import treatment_of_blanks
from analytics.row_sets import rows_named
from analytics.rows import Excerpt, Rows
from analytics.settings import Fitting
from analytics.settings.base import spell
from analytics.settings.reading import Reading
from dashboard.exports.origin import full_settings
from dashboard.locales import Translator, separators
from dashboard.view import View
from dashboard.wording import axis_name, table_title, term

LISTED_COLUMNS = 200
LISTED_ROWS = 30
# Keys that have a line of their own.
TOLD = {"method", "var", "omit", "sup", "class", "weight", "label", "sup_row", "exclude"}
TOLD |= {"missing", "scale", "sample"}


def heading(view: View) -> str:
    return f"{view.t(f'method.{view.method.name}.title')} · {table_title(view.source, view.t)}"


def signature(t: Translator) -> str:
    today = format_date(date.today(), "long", "en_GB" if t.lang == "en" else t.lang)
    return t("export.signature", date=today)


def facts(view: View) -> list[tuple[str, str]]:
    return [(title, text) for title, text in _facts(view) if text]


def _facts(view: View) -> Iterator[tuple[str, str | None]]:
    t, result, source, settings = view.t, view.result, view.source, full_settings(view)
    roles, method = result.problem.roles, view.method
    rows = source.size if isinstance(source, Excerpt) else len(source)
    size = t("picker.size", rows=rows, columns=len(source.columns))
    yield t("picker.data"), f"{table_title(source, t)} ({size})"
    if source.presets and t.has(credit := f"example.{source.name}.credit"):
        yield t("export.fact.source"), t(credit)
    yield t("panel.method"), t(f"method.{method.name}.title")
    yield t("export.fact.rows"), t.number(result.n)
    yield t("panel.variables"), _listed(roles.active, LISTED_COLUMNS, t)
    yield t("panel.sup"), _listed((*roles.sup_quantities, *roles.sup_nominals), LISTED_COLUMNS, t)
    yield t("panel.class"), roles.class_ if method.needs_class else None
    yield t("panel.weight"), roles.weight
    yield t("panel.label"), roles.label
    if extra := result.sup_rows:
        names = extra.names(slice(0, LISTED_ROWS))
        yield t("panel.sup_row"), _listed(names, LISTED_ROWS, t, len(extra))
    yield t("export.fact.excluded"), _excluded(view)
    if "scale" in method.options:
        yield t("panel.scale"), t(f"panel.scale.{settings.scale}")
    if any(view.table[name].missing for name in roles.quantities):
        yield t("panel.missing"), t(f"panel.missing.{treatment_of_blanks(settings, method)}")
    if settings.sample:
        design = t(f"export.fact.design.{settings.sample}")
        yield t("export.fact.sample"), t("export.fact.drawn", design=design, seed=settings.seed)
    share, of_share = result.percent[: result.k].sum(), term(result, "of_share", t)
    yield t("result.kept"), f"{t('panel.kept', k=result.k, share=share)} {of_share}"
    flipped = [
        axis_name(result, a - 1, t)
        for a in sorted({*settings.flip})
        if a <= result.k and method.nested
    ]
    yield t("export.fact.flipped"), ", ".join(flipped)
    for group in (Reading, Fitting):
        for key, value in settings.part(group).model_dump(exclude_defaults=True).items():
            if key not in TOLD:
                title = t(f"export.key.{key}") if t.has(f"export.key.{key}") else key
                yield title, _spelled(value, t)


def _spelled(value: object, t: Translator) -> str:
    if isinstance(value, tuple):
        return _listed(value, LISTED_COLUMNS, t)
    if isinstance(value, bool):
        return t(f"export.{spell(value)}")
    return (
        spell(value).replace(".", separators(t.lang)[0]) if isinstance(value, float) else str(value)
    )


def _listed(names: Sequence[str], most: int, t: Translator, total: int = 0) -> str:
    shown = list(names[:most])
    more = (total or len(names)) - len(shown)
    return ", ".join([*shown, t("text.others", count=more)] if more else shown)


def _excluded(view: View) -> str:
    table, label = view.result.problem.rows.table, view.result.problem.roles.label
    if not view.settings.exclude:
        return ""
    rows = Rows.of(table, rows_named(table, label, view.settings.exclude, view.source))
    names = replace(view.result.rows, rows=rows, label=label).names(slice(0, LISTED_ROWS))
    return _listed(names, LISTED_ROWS, view.t, len(rows))
