import numpy as np
import pandas as pd
import pytest

from analytics import analyse
from analytics.interpretation.axis_count import count_axes


def marks(visitor):
    return next(trace["x"] for trace in visitor.traces("scree") if trace["name"] == "rules")


def test_each_rule_is_marked_and_applied_with_a_click(visitor):
    rules = count_axes(analyse("wine")).rules
    visitor.open("/?data=wine&k=9&x=8&y=9").press("All rules")
    assert visitor.find(".rules").is_displayed()
    assert set(marks(visitor)) == {advice.count for advice in rules}
    for advice in rules:
        visitor.choose("rules", advice.rule)
        assert visitor.query == {"data": "wine", "k": str(advice.count)}


def test_the_target_share_moves_its_rule(visitor):
    visitor.open("/?data=iris").type("share", "99").choose("rules", "share")
    assert visitor.query["k"] == "3"


@pytest.mark.parametrize(
    "link", ["data=texture&method=lda", "data=penguins&method=famd", "data=penguins&method=ca"]
)
def test_the_recommendation_applies(visitor, link):
    visitor.open(f"/?{link}&k=1").press("Apply", ".slot-scree")
    assert f"Recommended: {visitor.query['k']} axes" in visitor.text(".slot-scree")
    assert int(visitor.query["k"]) in marks(visitor)


def test_noise_gets_no_recommendation(visitor, tmp_path):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 8))).add_prefix("v")
    noise.to_csv(tmp_path / "noise.csv", index=False)
    visitor.open("/").upload(tmp_path / "noise.csv")
    assert "No axis stands out from chance" in visitor.text(".slot-scree")
    assert not visitor.find('.rules [data-value="parallel"]').is_enabled()


def test_the_chance_line_strikes_through_no_label(visitor):
    visitor.open("/?data=penguins")
    struck = visitor.script("""
        const plot = document.querySelector(".slot-scree");
        const line = [...plot.querySelectorAll(".js-line")].find(p => p.style.strokeDasharray);
        const points = Array.from({length: line.getTotalLength()}, (_, along) =>
            line.getPointAtLength(along).matrixTransform(line.getScreenCTM()));
        return [...plot.querySelectorAll(".bartext")].map(label => {
            const box = label.getBoundingClientRect();
            return points.some(({x, y}) =>
                box.left < x && x < box.right && box.top < y && y < box.bottom);
        });
    """)
    assert struck == [False] * 4
