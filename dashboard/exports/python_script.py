"""The view's analysis as a script on `analytics.analyse`. Users' text is only ever a literal."""

import keyword

from analytics.findings import clusters_of
from analytics.rows import Excerpt
from analytics.settings import Fitting
from analytics.settings.analysis import KeptAxes
from analytics.settings.reading import Reading
from dashboard.exports.origin import data_name, full_settings
from dashboard.exports.parts import shows_clusters
from dashboard.view import View

LINE = 88


def python_script(view: View) -> str:
    t, result, settings = view.t, view.result, full_settings(view)
    keys = {
        key: value
        for group in (Reading, Fitting, KeptAxes)
        for key, value in settings.part(group).model_dump(exclude_defaults=True).items()
    }
    # The axes shown matter only in that they may raise the number kept.
    if max(keys.pop(axis, 0) for axis in "xyz") > view.method.default_axes:
        keys.setdefault("k", result.k)
    clustered = shows_clusters(view)
    data, where = _literal(data_name(view)), f"  # {t('export.code.path')}"
    on_spark = isinstance(view.source, Excerpt)
    if on_spark:  # its path is the server's secret
        data = 'SparkSession.builder.getOrCreate().read.parquet("PATH")'
        keys = {key: value for key, value in keys.items() if key not in Reading.model_fields}
    lines = [
        f"# {t(f'method.{result.method}.title')}. {t('export.code.python')}",
        "import analytics",
        *["from analytics.findings import clusters_of"] * clustered,
        *["from analytics.settings import Settings"] * clustered,
        *["from pyspark.sql import SparkSession"] * on_spark,
        "",
        "result = analytics.analyse(",
        f"    {data},{'' if view.source.presets else where}",
        *(_argument(key, value) for key, value in keys.items()),
        ")",
        'print(result.eigenvalues, result.percent, sep="\\n")',
    ]
    for name, cloud in list(result.clouds.items())[:1]:
        lines.append(f'print(result.frame("{name}", "{next(iter(cloud.measures))}"))')
    lines.append('rows = result.frame("rows", "coord")')
    if clustered:
        count = len(clusters_of(result, settings))
        lines.append(f"clusters = clusters_of(result, Settings(clusters={count}))")
        lines.append('rows["cluster"] = clusters.column.codes + 1')
    return "\n".join([*lines, "print(rows)", ""])


def _literal(value: object) -> str:
    text = repr(value)
    return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in text else text


def _argument(key: str, value: object) -> str:
    name = f"{key}_" if keyword.iskeyword(key) else key
    if not isinstance(value, tuple):
        return f"    {name}={_literal(value)},"
    items = [_literal(item) for item in value]
    if len(line := f"    {name}=[{', '.join(items)}],") <= LINE:
        return line
    return "\n".join([f"    {name}=[", *(f"        {text}" for text in filled(items)), "    ],"])


def filled(items: list[str]) -> list[str]:
    """Items with their commas, as many on a line as fit."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > LINE - 10:
            lines.append("")
        lines[-1] += f"{item}, "
    return [line.rstrip() for line in lines]
