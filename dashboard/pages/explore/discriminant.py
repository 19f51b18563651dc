"""What only a discriminant analysis shows: how well it classifies, and its covariances."""

import numpy as np
from dash import html

from analytics.interpretation.validation import FOLDS, Validation, cross_validate
from analytics.result import Matrix
from dashboard.components.boxes import later
from dashboard.components.controls import action
from dashboard.components.tables import data_table
from dashboard.figures.theme import Look, faded
from dashboard.grids import Field, Grid, matrix_grid
from dashboard.pages.explore.tables import subject_choice
from dashboard.registry import Drawing, Node, overlay, tab
from dashboard.view import View


def _validation(view: View) -> Validation:
    return cross_validate(view.result, view.result.problem.roles.class_ or "", ((),))[0]


@overlay("individuals/accuracy", when=lambda view: view.result.classifier is not None)
def accuracy(view: View, look: Look, drawn: Drawing) -> None:
    def sentence() -> Node:
        found = _validation(view)
        text = view.t("lda.accuracy", accuracy=100 * found.accuracy, chance=100 * found.chance)
        if view.settings.among and view.settings.var:
            text += f" {view.t('selection.optimistic')}"
        return [text, " ", action(view.t("lda.details"), {"tab": "classification", "view": None})]

    drawn.footer.insert(0, later(view, "accuracy", sentence, inline=True))


@tab("classification", order=45, when=lambda view: "classification" in view.method.tabs)
def classification(view: View) -> Node:
    t, palette = view.t, view.look().palette

    def confusion() -> Node:
        found = _validation(view)
        counts = found.confusion
        shares = counts / counts.sum(axis=1, keepdims=True)
        fields = [
            Field(t("lda.true_class"), found.levels),
            Field(t("lda.right"), 100 * np.diag(shares), decimals=1),
            *(
                Field(level, c, t("measure.predicted"), 0)
                for level, c in zip(found.levels, counts.T, strict=True)
            ),
        ]

        def shade(line: int, field: int) -> dict[str, str] | None:
            if field < 2 or not (share := shares[line, field - 2]):
                return None
            ink = palette.accent if line == field - 2 else palette.extra
            return {"background": faded(ink, 0.08 + 0.25 * share)}

        text = t(
            "lda.validation", accuracy=100 * found.accuracy, chance=100 * found.chance, folds=FOLDS
        )
        return [html.P(text), data_table(view, Grid(t("lda.confusion"), fields), cell_style=shade)]

    return later(view, "confusion", confusion)


@tab("covariances", order=46, when=lambda view: "total" in view.result.matrices)
def covariances(view: View) -> Node:
    t = view.t
    titles = {name: t(f"lda.{name}") for name in ("total", "between", "within")}
    name, choice = subject_choice(view, titles)
    matrix: Matrix = view.result.matrices[name]
    table = data_table(view, matrix_grid(titles[name], matrix, t))
    return [choice, html.P(t("lda.huygens"), className="help"), table]
