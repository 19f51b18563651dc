"""The figures of a CA: rows and columns on one map, and the columns' contributions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from analytics.arrays import Integers
from analytics.clouds import Cloud, RowCloud
from analytics.findings import selecting
from analytics.result import Result
from analytics.row_sets import modality_named
from analytics.settings.modalities import ModalityMap
from dashboard.figures.charts import name_axis
from dashboard.figures.links import MOST_BARS
from dashboard.figures.modalities import PICK, level_text, ordered_paths, unclear_variables
from dashboard.figures.plane import OUTLIERS
from dashboard.figures.point_map import map_figure
from dashboard.figures.point_series import Series, plane_contributions
from dashboard.figures.points import MOST_SVG
from dashboard.figures.theme import Figure, Look, clickable, packed, plain
from dashboard.wording import axis_name, level_name

ROW_CLICK = clickable("row", **selecting(tab="inspect"))


def joint_figure(
    result: Result,
    axes: Sequence[int],
    look: Look,
    style: ModalityMap | None = None,
    zoom: Sequence[float] = (),
    light: str | None = None,
    labels: int | None = None,
) -> Figure:
    """Rows and columns, both in principal coordinates. `light` names a point to ring."""
    t, crossed = look.t, result.problem.roles.nominals
    titles = crossed or (t("joint.rows"), t("joint.columns"))
    series, crowd = [], result.rows if len(result.rows) > MOST_SVG else None
    for rows, title in ((result.rows, titles[0]), (result.sup_rows, "")):
        if rows:
            chosen = _foremost(rows, axes[:2], zoom)
            masses = rows.rows.masses[chosen] if rows is result.rows else None
            cloud = replace(rows.cloud(chosen), masses=masses)
            one = _series(title, 0, cloud, look, rows is not result.rows)
            series.append(
                replace(one, picks=rows.rows.subset(chosen).numbers.tolist(), click=ROW_CLICK)
            )
    for name, title, code in (
        ("variables", titles[1], 3),
        ("sup_variables", t("joint.sup_columns"), 2),
        ("sup_modalities", t("joint.groups"), 4),
    ):
        if name in result.clouds:
            one = _series(title, code, result.clouds[name], look, name != "variables")
            series.append(replace(one, click=PICK) if name == "sup_modalities" else one)
    if crossed:
        series = _as_modalities(result, series, look)
    title_of = partial(level_name, t=t)
    return map_figure(result, axes, look, series, title_of, style, zoom, light, labels, crowd)


def _foremost(rows: RowCloud, axes: Sequence[int], zoom: Sequence[float]) -> Integers:
    """Of many rows, those that contribute most, within the zoom first."""
    if len(rows) <= MOST_SVG:
        return np.arange(len(rows))
    weights = rows.rows.masses * sum(rows.coord[:, axis] ** 2 for axis in axes)
    for axis, (low, high) in zip(
        axes, np.reshape(zoom, (2, 2)) if len(zoom) == 4 else (), strict=False
    ):
        weights[(rows.coord[:, axis] < low) | (rows.coord[:, axis] > high)] *= 1e-12
    return np.sort(np.argpartition(-weights, OUTLIERS)[:OUTLIERS])


def _series(title: str, code: int, cloud: Cloud, look: Look, supplementary: bool) -> Series:
    texts = [level_name(label, look.t) for label in cloud.labels]
    symbol = {0: "circle", 4: "square"}.get(code, "diamond")
    places, click = np.arange(len(cloud)), clickable("light")
    return Series(
        title,
        look.colour(code),
        symbol,
        cloud,
        places,
        texts,
        cloud.labels,
        click,
        supplementary=supplementary,
    )


def _as_modalities(result: Result, series: list[Series], look: Look) -> list[Series]:
    """Where two columns are crossed, every point is a modality, and is labelled and joined so."""
    table, clouds = result.problem.rows.table, []
    for one in series:
        found = [pair for label in one.cloud.labels if (pair := modality_named(table, label))]
        levels = [table[name].as_nominal().modalities[code] for name, code in found]
        clouds.append(replace(one.cloud, variables=[name for name, _ in found], levels=levels))
    unclear = unclear_variables(clouds)
    return [
        replace(
            one,
            texts=[
                level_text(name, level, one.supplementary or name in unclear, look.t)
                for name, level in zip(cloud.variables, cloud.levels, strict=True)
            ],
            paths=ordered_paths(table, cloud, one.places.tolist()),
        )
        for one, cloud in zip(series, clouds, strict=True)
    ]


def columns_figure(result: Result, axes: Sequence[int], look: Look) -> Figure:
    """What the main columns contribute to each axis, on the side of it where they lie."""
    t, cloud, axes = look.t, result.clouds["variables"], list(axes[:2])
    coord, contrib = cloud.measures["coord"], cloud.measures["contrib"]
    main = np.argsort(-np.asarray(plane_contributions(result, cloud, axes)), kind="stable")
    main = main[: min(MOST_BARS, max(look.height // (2 * look.font_size) - 3, 3))]
    main = main[np.argsort(-coord[main, axes[0]], kind="stable")]
    names = [level_name(cloud.labels[j], t) for j in main]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": plain(axis_name(result, axis, t)),
            "x": packed(np.sign(coord[main, axis]) * contrib[main, axis]),
            "y": list(range(len(main))),
            "marker": {"color": colour},
            "hovertext": [
                f"<b>{plain(name)}</b><br>{t('map.hover.contrib', share=share)}"
                for name, share in zip(names, contrib[main, axis], strict=True)
            ],
            "hovertemplate": "%{hovertext}<extra></extra>",
            "customdata": [cloud.labels[j] for j in main],
            "meta": clickable("light"),
        }
        for axis, colour in zip(axes, (look.palette.accent, look.palette.soft), strict=False)
    ]
    figure = look.figure(
        traces,
        xaxis=look.axis(t("joint.signed_contribution")),
        yaxis=name_axis(names, look),
        showlegend=True,
        bargap=0.35,
    )
    figure["layout"]["margin"]["t"] = 2 * look.font_size + 4
    return figure
