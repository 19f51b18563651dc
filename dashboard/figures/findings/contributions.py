"""The points that make an axis, as bars on the side of the axis where each lies."""

from analytics.findings.contributions import Contributors
from dashboard.figures.theme import Figure, Look, clickable, plain, shortened
from dashboard.wording import level_name


def contributions_figure(found: Contributors, title: str, look: Look) -> Figure:
    t, palette = look.t, look.palette
    names = [level_name(point.label, t) for point in found.points]
    rows = found.points[0].kind == "row"
    places = list(range(len(names)))
    signs = ("", "") if found.high.all() else (" (−)", " (+)")
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": found.shares.tolist(),
        "y": places,
        "width": 0.66,
        "marker": {"color": [palette.accent if high else palette.soft for high in found.high]},
        "text": [
            f"{t.number(share, 1 if found.shares[0] >= 1 else None)}{signs[bool(high)]}"
            for share, high in zip(found.shares.tolist(), found.high, strict=True)
        ],
        "textposition": "outside",
        "textfont": {"size": look.font_size - 1},
        "constraintext": "none",
        "cliponaxis": False,
        "hovertext": [plain(name) for name in names],
        "hovertemplate": "<b>%{hovertext}</b><br>%{text}<extra></extra>",
        "customdata": [point.rows if rows else point.label for point in found.points],
        "meta": clickable("row", lasso=None, pick=None) if rows else clickable("light"),
    }
    even = {"type": "line", "x0": found.even, "x1": found.even, "yref": "paper", "y0": 0, "y1": 1}
    return look.figure(
        [bars],
        xaxis=look.axis(plain(title), range=[0, 1.3 * float(found.shares[0])]),
        yaxis=look.axis(
            tickvals=places,
            ticktext=[plain(shortened(name, 22)) for name in names],
            range=[len(names) - 0.5, -0.5],
            automargin=True,
            showgrid=False,
            zeroline=False,
        ),
        shapes=[even | {"line": {"color": palette.muted, "width": 1, "dash": "dot"}}],
    )
