"""What every method owes its callers, whatever it computes."""

import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.features import Features
from analytics.methods import METHODS
from analytics.pipeline import refit
from analytics.table.frames import from_frame
from dashboard.locales import LANGUAGES, Translator
from dashboard.printing import result_json, result_text

ROWS = 60
COUNTS, ANSWERS = ["v0", "v1", "v2", "v3", "v4"], ["c0", "c1", "c2"]
SETTINGS = {
    "pca": {"var": COUNTS},
    "lda": {"var": COUNTS, "class_": "group"},
    "mca": {"var": ANSWERS},
    "ca": {"var": COUNTS},
    "famd": {"var": [*COUNTS[:2], *ANSWERS[:2]]},
    "nmf": {"var": COUNTS, "alpha": 0.5, "l1_ratio": 0.3},
}


@pytest.fixture(params=METHODS)
def method(request):
    return request.param


@pytest.fixture
def frame():
    random, group = np.random.default_rng(0), np.arange(ROWS) % 3
    counts = random.poisson(random.gamma(2, 6, (3, 5))[group]) + 1.0
    answers = (group[:, None] + (random.random((ROWS, 3)) < [0.2, 0.4, 0.3])) % 3
    return pd.DataFrame(
        dict(zip(COUNTS, counts.T, strict=True))
        | dict(zip(ANSWERS, np.array(list("xyz"))[answers.T], strict=True))
        | {"group": np.array(list("abc"))[group], "extra": random.integers(1, 20, ROWS) * 1.0}
        | {"side": random.choice(["left", "right"], ROWS)}
    )


@pytest.fixture
def fit(method):
    return lambda data, **more: analyse(
        data, **{"method": method, "k": 2} | SETTINGS[method] | more
    )


@pytest.fixture
def close(method):
    """NMF iterates to a tolerance; the others are exact."""
    tolerance = 1e-4 if method == "nmf" else 1e-9
    return lambda a, b: np.testing.assert_allclose(a, b, rtol=tolerance, atol=tolerance)


@pytest.fixture
def same_axes(close):
    def check(one, other, measures=("coord", "cor", "cos2", "contrib", "eta2")):
        close(one.eigenvalues, other.eigenvalues)
        close(one.percent, other.percent)
        for name, cloud in one.clouds.items():
            assert list(cloud.labels) == list(other.clouds[name].labels)
            for measure in cloud.measures.keys() & measures:
                close(cloud.measures[measure], other.clouds[name].measures[measure])

    return check


def assert_finite(result):
    for name in result.cloud_names:
        for measure, values in result.cloud(name).measures.items():
            assert values.shape == (len(result.cloud(name)), result.k)
            assert np.isfinite(values).all(), (name, measure)


def test_shape(fit, frame):
    result = fit(frame, sup=["extra", "side"])
    assert (result.n, result.k) == (ROWS, 2)
    assert_finite(result)
    assert (np.diff(result.eigenvalues) <= 0).all()
    assert result.percent.sum() == pytest.approx(100)
    np.testing.assert_allclose(result.rows.contrib.sum(axis=0), 100)
    assert {"sup_variables", "sup_modalities"} <= result.clouds.keys()


def test_running_twice_gives_the_same_bytes_and_leaves_the_data_alone(fit, frame):
    before, t = frame.copy(), Translator()
    assert result_json(fit(frame), None, t) == result_json(fit(frame), None, t)
    pd.testing.assert_frame_equal(frame, before)


def test_the_cache_changes_nothing(fit, frame, same_axes):
    table = from_frame(frame)
    fit(table, k=1, flip=[1])
    same_axes(fit(table), fit(frame))


def test_row_order(fit, frame, same_axes, close):
    order = np.random.default_rng(1).permutation(ROWS)
    plain, shuffled = (fit(f, sup=["extra", "side"]) for f in (frame, frame.iloc[order]))
    same_axes(plain, shuffled)
    close(plain.rows.coord[order], shuffled.rows.coord)


def test_a_weight_of_two_is_a_repeated_row(method, fit, frame, same_axes, close):
    frame.loc[[3, 20], ["v1", "c1"]] = None
    sup = ["extra", "side"]
    weighted = fit(frame.assign(w=1.0 + (frame.index < 15)), weight="w", sup=sup)
    repeated = fit(pd.concat([frame, frame[:15]], ignore_index=True), sup=sup)
    stretch = 1
    if method == "lda":  # its scores divide by n − q, where n counts rows and not weights
        stretch = np.sqrt((1 - 3 / weighted.n) / (1 - 3 / repeated.n))
        same_axes(weighted, repeated, ("cor", "eta2"))
    else:
        same_axes(weighted, repeated)
    close(weighted.rows.coord, stretch * repeated.rows.coord[: weighted.n])


def test_a_weight_of_zero_is_an_absent_row(fit, frame, same_axes):
    same_axes(fit(frame.assign(w=1.0 * (frame.index >= 5)), weight="w"), fit(frame[5:]))


def test_batches_merge(fit, frame, same_axes, close, monkeypatch):
    frame = frame.assign(w=np.linspace(1, 3, ROWS))
    frame.loc[[3, 20], ["v1", "c1"]] = None
    whole = fit(frame, weight="w", sup=["extra", "side"])
    monkeypatch.setattr(Features, "block_size", 7)
    monkeypatch.setattr("analytics.factorisation.cells.Cells.block_size", lambda *_: 25)
    batched = fit(frame, weight="w", sup=["extra", "side"])
    same_axes(whole, batched)
    close(whole.rows.coord, batched.rows.coord)


@pytest.mark.parametrize("missing", [None, "mean", "drop", "iterative"])
def test_blanks(method, fit, frame, missing):
    frame.loc[[3, 20], ["v1", "c1"]] = None
    frame.loc[[5, 6], ["extra", "side"]] = None
    frame.loc[7, [*COUNTS, *ANSWERS]] = None
    result = fit(frame, missing=missing, sup=["extra", "side"])
    assert_finite(result)
    if method == "mca":
        assert "c1=(missing)" in result.clouds["modalities"].labels
    else:
        assert result.notices
    dropped = method != "mca" and (missing or METHODS[method].missing) == "drop"
    assert result.n == ROWS - 3 * dropped
    for t in map(Translator, LANGUAGES):
        assert "nan" not in result_text(result, None, t).split()


def test_one_row_is_refused(fit, frame):
    with pytest.raises(InputError, match="too_few_rows"):
        fit(frame, exclude=[str(number) for number in range(2, ROWS + 1)])
    with pytest.raises(InputError) as caught:
        fit(frame[:1])
    assert all(Translator(lang).message(caught.value) for lang in LANGUAGES)


def test_identical_rows_give_one_component_or_a_clear_error(method, fit, frame):
    frame[[*COUNTS, *ANSWERS]] = frame.loc[0, [*COUNTS, *ANSWERS]].tolist()
    if method == "nmf":
        assert fit(frame).k == 1
    else:
        with pytest.raises(InputError, match=r"no_variation|no_association"):
            fit(frame)


def test_supplementary_columns_move_nothing(fit, frame, same_axes):
    same_axes(fit(frame), fit(frame, sup=["extra", "side"]))


def test_a_supplementary_row_moves_nothing_and_lands_on_its_twin(fit, frame, same_axes, close):
    result = fit(pd.concat([frame, frame[4:5]], ignore_index=True), sup_row=[str(ROWS + 1)])
    same_axes(result, fit(frame))
    close(result.sup_rows.coord[0], result.rows.coord[4])


def test_the_model_places_any_rows(fit, frame, close):
    result = fit(frame)
    for chosen in (slice(None), slice(9, 10), np.array([8, 2, 2])):
        close(result.model.coordinates(result.rows.rows.subset(chosen)), result.rows.coord[chosen])


def test_refitting_some_rows_is_analysing_them(fit, frame, same_axes):
    result = fit(frame)
    same_axes(refit(result, result.problem.rows.subset(slice(10, None))), fit(frame[10:]))
