"""Lesson 9: the map of the modalities, their profiles, and a U that only bins can see."""

import numpy as np

from analytics.teaching.survey import Binning, Survey
from dashboard.figures.canvas import extent
from dashboard.figures.labels import Labeller
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, line_trace, segments
from dashboard.locales import Translator
from dashboard.wording import axis_title


def answer_name(level: str, t: Translator) -> str:
    return " + ".join(t(f"lesson.survey.name.{part}") for part in level.split(" + "))


def modality_map(study: Survey, look: Look) -> Figure:
    t, shown = look.t, study.shown
    questions = {name: t(f"lesson.survey.name.{name}") for name in study.answers}
    legend = [*questions.values(), t("lesson.survey.before")]
    merged = shown.result is not study.before.result
    low, high = 1.15 * extent(study.before.points)
    canvas = shapes.stage(look, low.tolist(), high.tolist(), legend if merged else legend[:-1])
    codes = np.array([list(questions).index(question) for question, _ in shown.modalities])
    traces = [
        shapes.dots(
            shown.points[codes == code], look.colour(code), look, 11, name, symbol=look.symbol(code)
        )
        for code, name in enumerate(questions.values())
    ]
    if merged:
        traces.append(
            shapes.dots(
                study.before.points, look.palette.muted, look, 16, legend[-1], symbol="circle-open"
            )
        )
    names = [
        t(f"lesson.survey.owner.{level}") if question == "car_owner" else answer_name(level, t)
        for question, level in shown.modalities
    ]
    labeller = Labeller(canvas, shown.points, study.before.points)
    labeller.add(shown.points, names, [look.colour(code) for code in codes.tolist()], bold=True)
    titles = [axis_title(shown.result, axis, t) for axis in (0, 1)]
    return shapes.drawing(canvas, traces + labeller.traces(), titles)


def profiles(study: Survey, look: Look) -> Figure:
    t, palette, shown = look.t, look.palette, study.shown
    transports, homes = (
        [answer_name(level, t) for question, level in shown.modalities if question == name]
        for name in ("transport", "home")
    )
    inks = (palette.accent, palette.soft, palette.faint)
    traces = [
        shapes.bars(transports, shares, ink, home)
        for home, ink, shares in zip(
            homes, inks, shown.profiles("transport", "home").T, strict=True
        )
    ]
    return shapes.chart(
        look,
        traces,
        barmode="stack",
        xaxis=look.axis(tickangle=0),
        yaxis=look.axis("%", range=[0, 100]),
    )


def scatter(study: Binning, look: Look) -> Figure:
    t, palette, ages = look.t, look.palette, study.points[:, 0]
    edges = np.array([ages.min(), *study.cuts, ages.max() + 1]) - 0.5
    steps = segments(*(np.column_stack([side, study.means]) for side in (edges[:-1], edges[1:])))
    age, free_time = study.points.mean(axis=0)
    line = [[x, free_time + study.slope * (x - age)] for x in edges[[0, -1]]]
    traces = [
        shapes.dots(study.points, palette.muted, look, 5, opacity=0.4),
        line_trace(line, palette.extra, 3, dash="dash", **shapes.named(t("lesson.survey.line"))),
        line_trace(steps, palette.accent, 5, **shapes.named(t("lesson.survey.means"))),
    ]
    ticks = {"tickvals": edges.tolist(), "ticktext": [t.number(edge + 0.5) for edge in edges]}
    return shapes.chart(
        look,
        traces,
        xaxis=look.axis(t("lesson.survey.name.age"), gridcolor=palette.line, **ticks),
        yaxis=look.axis(t("lesson.survey.name.free_time"), showgrid=False, rangemode="tozero"),
    )
