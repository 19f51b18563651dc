"""The top of Ward's tree, in the clusters' colours."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.findings.clusters import Clusters
from dashboard.figures.theme import Figure, Look, line_trace, plain, shortened

BRANCHES = 70
PIXELS_PER_NAME = 8


def dendrogram_figure(clusters: Clusters, names: Sequence[str], look: Look) -> Figure:
    """`names` are the leaves', shown if all fit. Above `BRANCHES` leaves, low merges are folded."""
    from scipy.cluster.hierarchy import dendrogram

    merges, count, palette = clusters.tree.merges.copy(), len(clusters), look.palette
    # A node has its cluster's code, or −1 above the cut.
    codes = clusters.branches.tolist()
    ranks = list(codes)
    for number, pair in enumerate(merges[:, :2].astype(int).tolist()):
        left, right = merges[number, :2] = sorted(pair, key=ranks.__getitem__)
        ranks.append(ranks[left])
        codes.append(codes[left] if codes[left] == codes[right] else -1)
    drawn = dendrogram(
        merges,
        p=BRANCHES,
        truncate_mode="lastp",
        no_plot=True,
        link_color_func=lambda node: str(codes[node]),
    )
    links = np.dstack([drawn["icoord"], drawn["dcoord"]])
    links = np.pad(links, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)
    of_link = np.array(drawn["color_list"], dtype=int)
    traces = [
        line_trace(links[of_link == code], look.colour(code) if code >= 0 else palette.muted, 1.5)
        for code in np.unique(of_link).tolist()
    ]

    leaves = drawn["leaves"]
    middles, of_leaf = 10 * np.arange(len(leaves)) + 5, np.take(codes, leaves)
    heights = np.append(merges[::-1, 2], 0)
    level = float(heights[count - 2 : count].mean())
    traces.append(line_trace([[0, level], [10 * len(leaves), level]], palette.ink, dash="dot"))
    ticks: dict[str, Any]
    if len(names) == len(leaves) <= look.width / PIXELS_PER_NAME:
        texts = [plain(shortened(names[leaf], 16)) for leaf in leaves]
        font = {"size": min(look.font_size - 1, look.width // len(leaves)), "color": palette.muted}
        ticks = {
            "tickvals": middles.tolist(),
            "ticktext": texts,
            "tickangle": -90,
            "tickfont": font,
        }
    else:
        # A number is written only where its cluster is wide enough to hold it.
        widths = np.bincount(of_leaf) * look.width / len(leaves)
        present = np.flatnonzero(widths >= look.font_size).tolist()
        ticks = {
            "tickvals": [float(middles[of_leaf == code].mean()) for code in present],
            "ticktext": [f"<b>{code + 1}</b>" for code in present],
        }
    return look.figure(
        traces,
        xaxis=look.axis(
            **ticks, range=[0, 10 * len(leaves)], showgrid=False, zeroline=False, automargin=True
        ),
        yaxis=look.axis(
            look.t("clusters.gain"), range=[0, 1.04 * float(heights[0])], automargin=True
        ),
        margin={"l": 4 * look.font_size + 4, "r": 8, "t": 8, "b": 2 * look.font_size},
        meta={"size": [look.width, look.height]},
    )
