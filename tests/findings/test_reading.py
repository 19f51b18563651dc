import numpy as np
import pandas as pd
import pytest

from analytics import analyse
from analytics.findings.contributions import contributors
from analytics.findings.reading import read
from analytics.findings.statements import AxesThatMatter, DominantRows, Opposition, TooClose
from dashboard.locales import Translator
from dashboard.reading import paragraphs

METHODS = ["pca", "lda", "mca", "ca", "famd", "nmf"]


def of_kind(result, kind, **fields):
    found = (f for f in read(result) if isinstance(f, kind))
    return [f for f in found if all(getattr(f, name) == value for name, value in fields.items())]


def labels(side):
    return {point.label for point in side.named}


def text(result, lang="en"):
    written = paragraphs(result, (0, 1), Translator(lang))
    lines = ("".join(p.text for p in parts if p.kind != "action").strip() for parts in written)
    return "\n".join(lines).replace("\u00a0", " ")


def factors(n, seed=0):
    """Three columns follow f, and three others follow g just as closely."""
    random = np.random.default_rng(seed)
    f, g = random.normal(size=(2, n))
    columns = {f"f{j}": f + 0.4 * random.normal(size=n) for j in range(3)}
    return pd.DataFrame(columns | {f"g{j}": g + 0.4 * random.normal(size=n) for j in range(3)})


def test_mammals_oppose_sleep_to_danger_whichever_way_the_axis_points():
    (first,) = of_kind(analyse("mammals"), Opposition, axis=0, role="active")
    assert "danger" in labels(first.high)
    assert labels(first.low) == {"total_sleep", "non_dreaming", "dreaming"}
    (turned,) = of_kind(analyse("mammals", flip=1), Opposition, axis=0, role="active")
    assert (turned.high, turned.low) == (first.low, first.high)


def test_the_elephants_dominate_until_they_are_supplementary():
    result = analyse("mammals")
    (dominant,) = of_kind(result, DominantRows)
    assert labels(dominant.rows) == {"African elephant", "Asian elephant"}
    assert dominant.share == pytest.approx(result.rows.contrib[[0, 4], 1].sum())
    assert analyse("mammals", sup_row=dominant.references).sup_rows.labels == sorted(
        labels(dominant.rows)
    )
    assert "elephant" not in text(analyse("mammals", sup_row=dominant.references))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("method", METHODS)
def test_noise_claims_nothing(method, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.poisson(20, size=(150, 8)), columns=list("abcdefgh"))
    if method in ("mca", "famd"):
        frame = frame.assign(**{name: random.choice(list("xyz"), 150) for name in "abcd"})
    frame["class"] = random.choice(list("uvw"), 150)
    result = analyse(frame, method=method, var=list("abcdefgh"))
    (only,) = read(result)
    assert isinstance(only, AxesThatMatter)
    assert only.count == 0
    assert "not interpreted" in text(result)


def test_twin_eigenvalues_are_too_close_and_distinct_ones_are_not():
    frame = factors(300)
    twins = pd.concat([frame, frame.assign(**{f"g{j}": -frame[f"g{j}"] for j in range(3)})])
    assert of_kind(analyse(twins), TooClose) == [TooClose(0, 1)]
    assert of_kind(analyse(frame.drop(columns="g2")), TooClose) == []


def test_only_related_supplementary_columns_are_named():
    frame = factors(20_000).drop(columns="g2")
    random = np.random.default_rng(1)
    frame["against"] = -frame.f0
    frame["faint"] = 0.1 * frame.f0 + random.normal(size=len(frame))  # significant, yet negligible
    frame["size"] = np.where(frame.f1 > 0, "big", "small")
    frame["coin"] = random.choice(["head", "tail"], len(frame))
    result = analyse(frame, method="pca", sup=["against", "faint", "size", "coin"])
    (found,) = of_kind(result, Opposition, role="supplementary")
    assert (found.axis, labels(found.high)) == (0, {"size=big"})
    assert labels(found.low) == {"against", "size=small"}
    assert of_kind(result, DominantRows) == []


def test_many_wild_rows_are_set_aside_together():
    frame = factors(20_000)
    frame.iloc[::400, :3] += 40
    (dominant,) = of_kind(analyse(frame), DominantRows, axis=0)
    aside = analyse(frame, sup_row=dominant.references).sup_rows
    assert aside.rows.positions.tolist() == list(range(0, 20_000, 400))


def test_classes_are_told_by_the_first_name_of_the_axis():
    assert "virginica lies on the side of petal_length, and setosa" in text(analyse("iris"))
    assert "setosa lies on the side of sepal_width" in text(analyse("iris", flip=1))
    assert "il oppose petal_length, petal_width et sepal_length à" in text(analyse("iris"), "fr")


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_read(method, lang):
    result = analyse("films" if method == "nmf" else "penguins", method=method)
    (first,) = of_kind(result, Opposition, axis=0, role="active")
    assert (first.high or first.low).named[0].label in text(result, lang)


def test_names_stay_as_typed():
    names = ["{axis}", "a\0" + "0\0b", "<b>%{y}</b>"]
    result = analyse(factors(200).iloc[:, :3].set_axis(names, axis=1))
    written = paragraphs(result, (0,), Translator())
    assert {p.text for p in written[1] if p.kind == "name"} == set(result.problem.roles.active)


def test_bars_are_the_largest_contributions():
    result = analyse("wine")
    for of_rows, cloud in ((False, result.clouds["variables"]), (True, result.rows)):
        found, order = contributors(result, 1, of_rows), np.argsort(-cloud.contrib[:, 1])[:12]
        assert found.shares == pytest.approx(cloud.contrib[order, 1])
        assert found.high.tolist() == (cloud.coord[order, 1] > 0).tolist()


def test_a_row_that_makes_a_later_axis_is_named():
    frame = factors(300).assign(alone=np.random.default_rng(1).normal(size=300))
    frame.loc[11, "alone"] = 400
    (dominant,) = of_kind(analyse(frame), DominantRows)
    assert (dominant.axis, labels(dominant.rows)) == (2, {"12"})


def test_a_table_of_measures_is_not_judged_against_chance_as_counts_are():
    counts = pd.DataFrame(np.random.default_rng(0).poisson(40, (8, 4)), columns=list("abcd"))
    assert "not_counts" not in [notice.code for notice in analyse(counts, method="ca").notices]
    said = [analyse(counts * unit, method="ca") for unit in (0.001, 1000.001)]
    assert all("not_counts" in [notice.code for notice in result.notices] for result in said)
    assert text(said[0]) == text(said[1])
