import numpy as np
import pandas as pd
import pytest

from analytics import analyse
from analytics.interpretation.axis_count import count_axes, elbow, equality_p_values
from analytics.interpretation.chance import upper_edge
from analytics.settings.axis_rules import AxisRules
from dashboard.axis_advice import reason, rule_help, rule_name
from dashboard.locales import LANGUAGES, Translator


def numbers(values):
    return pd.DataFrame(values).add_prefix("v")


def letters(codes, prefix="c"):
    return pd.DataFrame(np.array(list("abcdefgh"))[codes]).add_prefix(prefix)


def counts(result, **options):
    return {advice.rule: advice.count for advice in count_axes(result, AxisRules(**options)).rules}


def three_factors(random, rows):
    return np.repeat(random.normal(size=(rows, 3)), 4, axis=1) + random.normal(0, 0.6, (rows, 12))


def classed(random, rows, columns, classes, gap=0):
    """The classes' means lie in a plane."""
    group, values = np.arange(rows) % classes, random.normal(size=(rows, columns))
    angles = 2 * np.pi * group / classes
    values[:, :2] += gap * np.column_stack([np.cos(angles), np.sin(angles)])
    return numbers(values).join(letters(group, "class"))


def blocks_of_counts(random):
    return numbers(random.poisson(3 + 12 * np.kron(np.eye(3), np.ones((5, 3)))))


def with_blanks(random, frame):
    return frame.mask(random.random(frame.shape) < 0.25)


PCA, MCA, CA, LDA, NMF = ({"method": name} for name in ("pca", "mca", "ca", "lda", "nmf"))
NOISE = {
    "pca": (lambda r: numbers(r.normal(size=(100, 8))), PCA),
    "tall": (lambda r: numbers(r.normal(size=(20_000, 15))), PCA),
    "wide": (lambda r: numbers(r.normal(size=(30, 400))), PCA),
    "skewed": (lambda r: numbers(r.lognormal(0, 2, (6000, 30))), PCA),
    "centred": (lambda r: numbers(r.normal(0, [1, 2, 30], (100, 3))), PCA | {"scale": "centered"}),
    "uncentred": (lambda r: numbers(r.normal(4, 1, (100, 5))), PCA | {"scale": "none"}),
    "weighted": (
        lambda r: numbers(r.normal(size=(8000, 30))).assign(w=r.lognormal(0, 1.5, 8000)),
        PCA | {"weight": "w"},
    ),
    "redrawn": (
        lambda r: numbers(r.normal(size=(100, 8))),
        PCA | {"sample": "simple", "n": 100, "replace": True},
    ),
    "imputed": (
        lambda r: with_blanks(r, numbers(r.normal(size=(100, 8)))),
        PCA | {"missing": "iterative"},
    ),
    "mca": (lambda r: letters(r.integers(4, size=(150, 6))), MCA),
    "burt": (lambda r: letters(r.integers(4, size=(30_000, 8))), MCA | {"table": "burt"}),
    "famd": (
        lambda r: numbers(r.normal(size=(150, 3))).join(letters(r.integers(3, size=(150, 3)))),
        {"method": "famd"},
    ),
    "counts": (lambda r: numbers(r.poisson(np.outer(r.uniform(1, 5, 12), [1, 2, 3, 4]))), CA),
    "many counts": (lambda r: numbers(r.poisson(0.5, (1000, 40))), CA),
    "crossed": (lambda r: letters(r.integers(6, size=(200, 2))), CA),
    "lda": (lambda r: classed(r, 90, 5, 3), LDA),
    "wide lda": (lambda r: classed(r, 40, 400, 2), LDA),
    "nmf": (lambda r: numbers(r.random((40, 6))), NMF),
}
PLANTED = {
    "pca": (lambda r: numbers(three_factors(r, 200)), PCA, 3),
    "tall": (lambda r: numbers(three_factors(r, 30_000)), PCA, 3),
    "centred": (lambda r: numbers(three_factors(r, 200)), PCA | {"scale": "centered"}, 3),
    "mca": (lambda r: letters(1 * (three_factors(r, 400) > 0)), MCA, 3),
    "burt": (lambda r: letters(1 * (three_factors(r, 30_000) > 0)), MCA | {"table": "burt"}, 3),
    "famd": (
        lambda r: numbers((x := three_factors(r, 300))[:, ::2]).join(letters(1 * (x[:, 1::2] > 0))),
        {"method": "famd"},
        3,
    ),
    "ca": (blocks_of_counts, CA, 2),
    "lda": (lambda r: classed(r, 300, 8, 5, gap=4), LDA, 2),
    "nmf": (
        lambda r: numbers(r.poisson(30 * r.random((80, 4)) ** 3 @ r.random((4, 25)) ** 3)),
        NMF,
        4,
    ),
}


@pytest.mark.parametrize("kind", NOISE)
def test_noise_has_no_structure(kind):
    make, settings = NOISE[kind]
    for seed in range(3):
        counted = count_axes(analyse(make(np.random.default_rng(seed)), **settings))
        assert not counted.structured
        assert counted.recommended.count == (kind == "nmf")
        assert "chance" in reason(counted, Translator("en"))


def test_coincidences_in_sparse_noise_seldom_pass_for_structure():
    tables = 1.5 * (np.random.default_rng(0).random((15, 1000, 100)) < 0.005)
    assert sum(count_axes(analyse(numbers(table), **PCA)).structured for table in tables) <= 1


@pytest.mark.parametrize("kind", PLANTED)
def test_planted_axes_are_recommended_and_every_rule_is_worded(kind):
    make, settings, expected = PLANTED[kind]
    counted = count_axes(analyse(make(np.random.default_rng(0)), **settings))
    assert counted.structured
    assert counted.recommended.count == expected
    assert counted.recommended in counted.rules
    for t in map(Translator, LANGUAGES):
        assert str(expected) in reason(counted, t)
        assert all(rule_name(advice, t) and rule_help(advice, t) for advice in counted.rules)


def test_rules_on_the_known_eigenvalues_of_iris():
    iris = analyse("iris")  # 2.918, 0.914, 0.147 and 0.021
    assert counts(iris).items() >= {"kaiser": 1, "share": 2, "condition": 2, "equality": 4}.items()
    assert counts(iris, share=72, condition=20).items() >= {"share": 1, "condition": 3}.items()
    assert counts(iris, share=100)["share"] == 4
    assert counts(iris)["accuracy"] == 3


def test_rules_ignore_how_many_axes_are_kept():
    assert counts(analyse("wine", k=1)) == counts(analyse("wine", k=12))


def test_kaiser_in_mca_is_one_over_the_number_of_variables():
    result = analyse(letters(np.random.default_rng(0).integers(4, size=(80, 5))), method="mca")
    assert counts(result)["kaiser"] == np.count_nonzero(result.eigenvalues > 1 / 5)


def test_the_elbow_keeps_what_precedes_the_scree():
    assert elbow(np.array([40, 30, 20, 3, 2.5, 2.3, 2.2])) == 3


def test_the_equality_test_holds_its_level():
    random, scales = np.random.default_rng(0), [5, 3, 1, 1, 1, 1]
    spectra = [np.linalg.eigvalsh(np.cov(random.normal(0, scales, (300, 6)).T)) for _ in range(600)]
    rejected = np.mean([equality_p_values(values[::-1], 300) < 0.05 for values in spectra], axis=0)
    assert rejected[1] == 1
    assert 0.025 < rejected[2] < 0.08


def test_the_edge_is_just_above_simulated_first_eigenvalues():
    random, variances = np.random.default_rng(0), np.linspace(2, 1, 40)
    tables = random.normal(0, np.sqrt(variances), (200, 150, 40))
    firsts = np.linalg.svd(tables, compute_uv=False)[:, 0] ** 2 / 150
    assert np.quantile(firsts, 0.98) < upper_edge(variances, 150) < 1.05 * firsts.max()


def test_rules_that_outrun_the_axes_computed_are_left_out_or_say_so(monkeypatch):
    monkeypatch.setattr("analytics.axes.LARGE", 20)
    random = np.random.default_rng(0)
    values = np.repeat(random.normal(size=(500, 15)), 4, axis=1) + random.normal(0, 0.3, (500, 60))
    result = analyse(numbers(values), **PCA)
    assert len(result.eigenvalues) == 10
    assert counts(result).keys() == {"elbow", "parallel"}
    assert "keep more" in reason(count_axes(result), Translator("en"))


def test_a_sampled_validation_says_so():
    counted = count_axes(analyse(classed(np.random.default_rng(0), 12_000, 4, 3, 3), **LDA))
    assert "10,000 rows drawn at random" in reason(counted, Translator("en"))


@pytest.mark.parametrize("method", ["pca", "mca", "ca", "famd", "lda", "nmf"])
def test_the_smallest_tables_claim_nothing(method):
    frame = pd.DataFrame({"x": [1, 2, 4], "y": [3, 1, 2], "class": list("aab")})
    for var in (["x", "y"], ["x"])[: 1 if method == "ca" else 2]:
        counted = count_axes(analyse(frame, method=method, var=var))
        assert not counted.structured
        assert reason(counted, Translator("fr"))
