import io
from urllib.request import urlopen

import numpy as np
import pandas as pd
import pytest

from analytics import analyse
from analytics.examples import example_path


def lit(visitor):
    traces = [t for t in visitor.traces() if t["selected"]]
    return sorted(t["customdata"][place] for t in traces for place in t["selected"])


def downloaded(visitor, selector):
    with urlopen(visitor.find(selector).get_attribute("href")) as response:
        return pd.read_csv(io.BytesIO(response.read()))


def roles(visitor, graph):
    return [trace["meta"].get("role") for trace in visitor.traces(graph)]


def test_the_reading_lights_names_and_sets_the_elephants_aside(visitor):
    visitor.open("/?data=mammals")
    assert "danger and brain_wt to total_sleep" in visitor.text(".prose")
    visitor.press("danger", ".prose")
    assert visitor.query["light"] == "danger"
    visitor.press("Asian elephant", ".prose")
    assert lit(visitor) == [5]
    visitor.press("Make them supplementary")
    assert visitor.query["sup_row"] == ["1", "5"]
    assert "elephant" not in visitor.text(".prose")


def test_a_lasso_is_described_downloaded_and_excluded(visitor):
    visitor.open("/?data=iris").lasso(
        "plane", [(-3.0, -2.6), (-1.4, -2.6), (-1.4, 2.9), (-3.0, 2.9)]
    )
    assert lit(visitor) == list(range(1, 51))
    visitor.click(".to-tabs")
    assert "species=setosa" in visitor.text("#tab-inspect")
    assert "1.462" in visitor.text("#tab-inspect")
    rows = downloaded(visitor, "a[href*='selection.csv']")
    assert rows.petal_length.mean() == pytest.approx(1.462)
    visitor.press("Keep selected").choose("method", "lda")
    assert lit(visitor) == list(range(1, 51))
    visitor.press("Exclude")
    assert visitor.query["exclude"] == "1-50"
    assert "pick" not in visitor.query


def test_a_row_is_found_clicked_and_left_for_a_neighbour(visitor):
    visitor.open("/?data=mammals&tab=inspect").type("find", "eleph")
    assert lit(visitor) == [1, 5]
    visitor.trace_out("plane", [visitor.points()[5]])
    assert visitor.text("#tab-inspect h3") == "Asian elephant"
    assert "4,603" in visitor.text("#tab-inspect table")
    visitor.click(".chips.rows button")
    assert visitor.text("#tab-inspect h3") == "African elephant"
    visitor.type("find", "yeti")
    assert "No row matches “yeti”" in visitor.text("#tab-inspect")


def test_contributions_and_the_bootstrap(visitor):
    visitor.open("/?data=mammals").press("Contributions of rows")
    bars = visitor.traces("contributions-1")[0]
    assert bars["x"][0] == pytest.approx(analyse("mammals").rows.contrib[:, 1].max())
    assert "intervals" not in roles(visitor, "scree")
    visitor.press("Stability (bootstrap)")
    assert "intervals" in roles(visitor, "scree")
    assert roles(visitor, "variables").count("resamples") == 10


def test_clusters_colour_the_plane_and_are_inspected(visitor):
    visitor.open("/?data=iris&tab=clusters").press("Colour the plane by cluster")
    assert [len(t["x"]) for t in visitor.traces() if t["customdata"]] == [50, 53, 47]
    visitor.slide("clusters", 1)
    assert len(visitor.all(".cluster")) == 4
    visitor.press("Use the 3 suggested").press("Inspect", ".cluster")
    assert lit(visitor) == list(range(1, 51))


def test_new_rows_are_classified(visitor, tmp_path):
    iris = pd.read_csv(example_path("iris")).iloc[[0, 60, 120]]
    iris.drop(columns="sepal_width").to_csv(short := tmp_path / "short.csv", index=False)
    iris.assign(id=["=1+1", "<b>b</b>", "c"]).to_csv(whole := tmp_path / "whole.csv", index=False)
    visitor.open("/?data=iris&method=lda&tab=new").upload(short, "#upload-new")
    assert "lacks the active column “sepal_width”" in visitor.text("#tab-new .error")
    visitor.upload(whole, "#upload-new")
    assert "100.0 % are correctly classified" in visitor.text("#tab-new")
    assert "<b>b</b>" in visitor.text("#tab-new .columns > .data-table")
    predictions = downloaded(visitor, "#tab-new .columns > .data-table a.download")
    assert predictions["Predicted class"].tolist() == iris.species.tolist()
    named = [t for t in visitor.traces("new-plane") if t["text"] and t["customdata"]]
    drawn = [t["x"][0] for t in named if t["customdata"] in ([1], [2], [3])]
    fitted = analyse("iris", method="lda").rows.coord[iris.index, 0]
    np.testing.assert_allclose(drawn, fitted, atol=1e-6)


@pytest.mark.parametrize("method", ["lda", "mca", "ca", "famd", "nmf"])
def test_every_method_answers_every_question_in_french(visitor, method):
    asked = ["bootstrap=20", "view=columns", "tab=inspect&row=2", "tab=clusters"]
    for keys in (*asked, "tab=inspect&pick=(cluster)=1"):
        visitor.open(f"/?data=penguins&method={method}&lang=fr&{keys}")
        assert visitor.all(".error") == []
        assert visitor.all(".tab-body :is(table, .graph)")


def test_on_a_single_axis_new_rows_take_their_predicted_class(visitor, tmp_path):
    pd.read_csv(example_path("iris")).iloc[[60, 120]].to_csv(new := tmp_path / "n.csv", index=False)
    visitor.open("/?data=iris&method=lda&exclude=1-50&tab=new").upload(new, "#upload-new")
    alone = [t["name"] for t in visitor.traces("new-plane") if t["customdata"] in ([1], [2])]
    assert alone == ["versicolor", "virginica"]
