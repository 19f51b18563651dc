"""The points that make an axis, as bars on the side of the axis where each lies."""

from analytics.findings.contributions import Contributors
from dashboard.figures.charts import name_axis, upright
from dashboard.figures.theme import Figure, Look, clickable, plain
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
    dotted = {"color": palette.muted, "width": 1, "dash": "dot"}
    return look.figure(
        [bars],
        xaxis=look.axis(plain(title), range=[0, 1.3 * float(found.shares[0])]),
        yaxis=name_axis(names, look, 22),
        shapes=[upright("line", found.even, found.even, line=dotted)],
    )
