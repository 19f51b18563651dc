"""Sampling and selection, as a user meets them."""

import pytest

from analytics import analyse

STRATIFIED = {"sample": "stratified", "n": 30, "allocation": "equal"}


def assert_plane_shows(visitor, **keys):
    rows = analyse("penguins", **keys).rows
    points = visitor.points()
    assert sorted(points) == rows.rows.numbers.tolist()
    assert [points[number][0] for number in sorted(points)] == pytest.approx(
        rows.coord[:, 0], abs=1e-4
    )
    return set(points)


def test_the_plane_follows_the_strata_and_each_new_draw(visitor):
    visitor.open("/?data=penguins").choose("sample", "Stratified sample")
    visitor.type("n", "30").choose("allocation", "equal")
    first = assert_plane_shows(visitor, **STRATIFIED)
    assert "30 of 344 rows" in visitor.text(".notices")

    visitor.choose("strata", "sex")
    second = assert_plane_shows(visitor, **STRATIFIED, strata=["species", "sex"])
    visitor.press("Draw again", "#panel")
    third = assert_plane_shows(visitor, **STRATIFIED, strata=["species", "sex"], seed=1)
    assert first != second != third

    visitor.press("Use all rows")
    assert len(visitor.points()) == 344


def test_a_rate_replaces_the_size_and_a_stratum_takes_its_own(visitor):
    visitor.open("/?data=iris&sample=stratified&n=30").type("rate", "0,1")
    assert len(visitor.points()) == 15
    visitor.type("stratum_rate-1", "1").type("stratum_rate-2", "0.5")
    assert len(visitor.points()) == 5 + 50 + 25
    visitor.type("stratum_rate-1", "")
    assert len(visitor.points()) == 5 + 5 + 25
    visitor.type("n", "9")
    assert len(visitor.points()) == 9


def test_an_impossible_size_gives_the_range_and_a_way_out(visitor):
    visitor.open("/sample?data=iris&sample=simple").type("n", "500")
    assert "from 2 to 150" in visitor.text(".error")
    visitor.press("Use the nearest possible size")
    assert "0.0°" in visitor.text(".sample-summary")


def test_the_sample_page_answers_each_question_then_leads_to_explore(visitor):
    visitor.open("/sample?data=penguins&draws=20").choose("sample", "Stratified sample")
    visitor.choose("allocation", "equal")
    population, drawn, weighted = (trace["y"] for trace in visitor.traces("sample-shares"))
    assert drawn == pytest.approx([34, 33, 33])
    assert weighted == pytest.approx(population)

    visitor.choose("view", "fidelity")
    whole, sampled = (trace["y"] for trace in visitor.traces("sample-scree"))
    assert whole == pytest.approx(analyse("penguins").percent)
    assert sampled == pytest.approx(
        analyse("penguins", sample="stratified", allocation="equal").percent
    )

    visitor.choose("view", "draws").choose("estimate", "body_mass_g")
    *boxes, truth = visitor.traces("sample-means")
    assert [box["name"] for box in boxes] == ["Simple", "Stratified", "Cluster"]
    assert [len(box["y"]) for box in boxes] == [20] * 3
    assert truth["y"][0] == pytest.approx(4201.75, abs=0.01)

    visitor.choose("view", "size").click("main .card p .link")
    enough = int(visitor.query["n"])
    assert f"About {enough} rows are enough" in visitor.text()
    visitor.press("Explore this sample")
    assert len(visitor.points()) == enough


def test_one_click_makes_the_selection_active_and_its_score_stays(visitor):
    visitor.open("/?data=wine&method=lda&tab=selection").choose("select", "ANOVA F").slide(
        "keep", -2
    )
    scores = visitor.traces("selection-scores")[0]["y"]
    visitor.press("Use these variables")
    assert visitor.query["var"] == ["flavanoids", "proline", "od280_od315"]
    assert visitor.traces("selection-scores")[0]["y"] == scores
    assert "optimistic" in visitor.text(".slot-plane")
    visitor.press("Back to all 13")
    assert "var" not in visitor.query


def test_names_that_look_like_markup_stay_text(visitor, tmp_path):
    name, level = "<b>%{y}</b>", "<i>a:b</i>"
    lines = [f"{i}.5,{i * i % 7}.5,{level if i % 2 else '=1+1'}" for i in range(40)]
    (path := tmp_path / "odd.csv").write_text("\n".join([f"{name},y,class", *lines]))
    visitor.open("/sample").upload(path)
    visitor.open(f"/sample?data={visitor.query['data']}&sample=stratified&rate=0.1")
    assert level in visitor.text("#sample-shares")
    assert name in visitor.text("#sample-distribution")
    visitor.type("stratum_rate-0", "1").type("stratum_rate-1", "0.5")
    assert "30 rows" in visitor.text(".sample-summary")
    assert name in visitor.choose("view", "fidelity").text("#sample-circle")
