"""Lesson 8: who each design draws, what it estimates, and the circle of a sample."""

import numpy as np

from analytics.arrays import Floats
from analytics.teaching.designs import Designs
from analytics.teaching.simulations import SCHOOL_SIZE, SCHOOLS
from dashboard.figures.arrows import shaft_points
from dashboard.figures.charts import unit_circle
from dashboard.figures.labels import Labeller
from dashboard.figures.lessons import shapes
from dashboard.figures.theme import Figure, Look, faded, line_trace

SCHOOLS_ACROSS = 5
MARKS = (7.5, 14.5)


def _seats() -> Floats:
    """A place for each pupil: a school is a block of two rows, a region a band of schools."""
    school, seat = np.divmod(np.arange(SCHOOLS * SCHOOL_SIZE), SCHOOL_SIZE)
    line, column = np.divmod(school, SCHOOLS_ACROSS)
    region = school * 4 // SCHOOLS
    return np.column_stack([6.2 * column + seat % 5, -(2.7 * line + seat // 5 + 1.5 * region)])


def draws(study: Designs, look: Look) -> Figure:
    t, palette, seats = look.t, look.palette, _seats()
    regions = study.population.rows.rows.codes("region")
    corners = seats.reshape(SCHOOLS, SCHOOL_SIZE, 2)[:, [0, 4, 9, 5, 0]]
    blocks = corners + 0.5 * np.array([[-1, 1], [1, 1], [1, -1], [-1, -1], [-1, 1]])
    outlines = np.pad(blocks, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    traces, notes, axes = [], [], {}
    for i, (design, drawn) in enumerate(study.designs.items()):
        shift = np.array([35 * i, 0])
        for code in range(4):
            own = outlines[regions[::SCHOOL_SIZE] == code]
            traces.append(shapes.filled(own + shift, look.colour(code), 0.16, width=0))
            members = drawn.drawn[regions[drawn.drawn] == code]
            size = 5 if look.width > 450 else 3.5
            traces.append(
                shapes.dots(seats[members] + shift, look.colour(code), look, size, opacity=1)
            )
        notes.append(
            shapes.note(
                shift + np.array([14.4, 1]),
                t(f"lesson.designs.{design}"),
                palette.ink,
                yanchor="bottom",
            )
        )

        place = {"xaxis": f"x{i + 2}", "yaxis": "y2"}
        heights = np.random.default_rng(0).uniform(0.1, 0.9, len(drawn.means))
        estimates = np.column_stack([drawn.means, heights])
        traces += [
            shapes.dots(estimates[1:], palette.muted, look, 4, opacity=0.5) | place,
            line_trace([[study.mean, 0], [study.mean, 1]], palette.ink, 1.5, **place),
            shapes.dots(np.array([drawn.means[0], 0.5]), palette.accent, look, 10, opacity=1)
            | place,
        ]
        domain = [0.35 * i, 0.35 * i + 0.3]
        axes[f"xaxis{i + 2}"] = look.axis(
            range=MARKS, domain=domain, anchor="y2", tickvals=[9, 11, 13], tickangle=0
        )
    font = look.font_size
    notes.append(
        shapes.note(
            (0.5, 0.2),
            t("lesson.designs.means", count=len(drawn.means)),
            palette.muted,
            xref="paper",
            yref="paper",
            yanchor="bottom",
        )
    )
    return shapes.chart(
        look,
        traces,
        annotations=notes,
        xaxis={"visible": False, "range": [-0.6, 99.4]},
        yaxis={"visible": False, "range": [seats[:, 1].min() - 1, 1], "domain": [0.3, 1]},
        yaxis2={"visible": False, "range": [0, 1], "domain": [0, 0.19]},
        margin={"l": 8, "r": 8, "t": 2 * font, "b": 2 * font},
        **axes,
    )


def circle(study: Designs, look: Look) -> Figure:
    t, palette, variables = look.t, look.palette, study.population.clouds["variables"]
    names = [t(f"lesson.designs.{key}") for key in ("population", "sample")]
    canvas = shapes.stage(look, (-0.93, -0.93), (0.93, 0.93), names)
    inks = (faded(palette.muted, 0.55), palette.accent)
    clouds = (variables.measures["cor"][:, :2], study.arrows)
    traces, arrows = [unit_circle(look)], []
    for name, ink, tips in zip(names, inks, clouds, strict=True):
        traces.append(line_trace([np.nan, np.nan], ink, 3, **shapes.named(name)))
        arrows += [shapes.arrow(tip, ink, 1.8) for tip in tips]
    labeller = Labeller(canvas, *map(shaft_points, clouds))
    labels = [t(f"lesson.designs.name.{name}") for name in variables.labels]
    labeller.add(study.arrows, labels, outward=True)
    titles = [t("lesson.power.axis", number=axis) for axis in (1, 2)]
    return shapes.drawing(canvas, traces + labeller.traces(), titles, annotations=arrows)
