"""What each lesson tells the student, checked on the numbers that it shows."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from analytics.settings import Settings
from analytics.teaching import (
    circle,
    conditioning,
    designs,
    huygens,
    power,
    rolled_sheet,
    round_cloud,
    scaling,
    separation,
    survey,
    tastes,
)
from analytics.teaching.planes import measure
from analytics.teaching.simulations import redundant, redundant_rows
from analytics.teaching.study import run

OPENING = Settings()


@pytest.mark.parametrize("gap", [0.5, 2, 4])
def test_pca_takes_the_most_variance_and_lda_the_best_separation(gap):
    axes = separation.study(0, gap).axes
    by_hand = [separation.study(angle, gap).axes["hand"] for angle in range(181)]
    assert max(axis.variance for axis in by_hand) == approx(axes["pca"].variance)
    assert max(axis.between_percent for axis in by_hand) == approx(axes["lda"].between_percent)
    assert axes["pca"].between_percent == approx(0, abs=1e-9)


def test_the_hand_turned_axis_is_measured_on_its_own_scores():
    study = separation.study(100, 2)
    assert study.axes["hand"].variance == approx(study.scores.var())
    r = np.corrcoef(study.scores, study.codes)[0, 1]
    assert study.axes["hand"].between_percent == approx(100 * r**2)


def test_keeping_the_first_component_loses_the_classes():
    pca = run(separation.study(0, OPENING.gap).link)
    assert pca.percent[0] > 80
    assert measure(pca, (0,), "class").validation.accuracy < 0.6
    assert measure(pca, (1,), "class").validation.accuracy > 0.97


@pytest.mark.parametrize(("points", "tolerance"), [(100, 0.5), (2000, 0.12)])
def test_a_round_cloud_has_unequal_eigenvalues_near_1_and_axes_that_jump(points, tolerance):
    study = round_cloud.study(points, 1, 0)
    assert study.eigenvalues == approx(np.ones((20, 2)), abs=tolerance)
    assert (study.eigenvalues[:, 0] > study.eigenvalues[:, 1]).all()
    assert study.jump > 38


def test_an_elongated_cloud_has_a_steady_axis():
    assert round_cloud.study(100, 1.5, 0).jump < 10
    assert round_cloud.study(2000, 1.5, 0).jump < 3


def test_drawing_again_keeps_the_earlier_draws():
    assert round_cloud.study(50, 1, 1).angles[:-1] == approx(round_cloud.study(50, 1, 0).angles[1:])


def test_each_pca_ignores_one_more_thing():
    near, far, stretched = (scaling.study(*at).axes for at in [(0, 1), (8, 1), (0, 4)])
    assert near["none"].angle == approx(near["centered"].angle)
    assert far["none"].angle == approx(42, abs=2)  # it points at the cloud's centre
    assert far["centered"].angle == approx(near["centered"].angle)
    assert stretched["centered"].contributions[1] > 90 > 25 > near["centered"].contributions[1]
    for other in (far, stretched):
        assert other["normed"].contributions == approx([50, 50])
        assert other["normed"].percent == approx(near["normed"].percent)


def test_the_normed_axis_is_drawn_in_the_units_of_the_table():
    study = scaling.study(5, 3)
    width, height = study.points.std(axis=0)
    assert np.tan(np.radians(study.axes["normed"].angle)) == approx(-height / width)


def test_arrows_of_one_group_point_the_same_way():
    study = circle.study(1)
    assert sorted(study.arrows) == sorted(name for g in circle.GROUPS.values() for name in g)
    group = {name: g for g, names in circle.GROUPS.items() for name in names}
    for pair in study.pairs:
        groups = {group[name] for name in pair.names}
        if len(groups) == 1:
            assert pair.angle < 36
        elif "sleep" in groups:
            assert pair.correlation < 0


def test_close_arrows_are_surely_correlated_only_near_the_circle():
    study = circle.study(OPENING.pair)
    short, long = study.pair, study.pairs[study.rank_of("predation", "danger") - 1]
    assert short.names == ("body_wt", "life_span")
    assert short.angle == approx(long.angle, abs=1)
    assert (short.correlation, long.correlation) == approx((0.30, 0.92), abs=0.005)
    for pair in study.pairs:
        a, b = pair.lengths
        hidden = np.sqrt((1 - a**2) * (1 - b**2))
        assert abs(pair.correlation - a * b * pair.cosine) <= hidden


@pytest.mark.parametrize("q", [2, 3, 4, 5])
def test_huygens_relation_and_the_number_of_axes(q):
    study = huygens.study(q, OPENING.spacing)
    gaps = study.points - study.centres[study.codes]
    assert study.total == approx(np.cov(study.points.T, bias=True))
    assert study.between == approx(np.cov(study.centres.T, bias=True))
    assert study.within == approx(np.cov(gaps.T, bias=True))
    assert study.total == approx(study.between + study.within)
    assert study.axes == np.linalg.matrix_rank(study.between, tol=1e-9) == min(q - 1, 3)


def test_moving_the_classes_apart_changes_e_and_not_d():
    close, apart = huygens.study(3, 1), huygens.study(3, 2)
    assert apart.within == approx(close.within)
    assert apart.between == approx(4 * close.between)


def test_a_prior_pca_loses_the_classes_and_ridge_keeps_them():
    study = conditioning.study(OPENING.components, OPENING.ridge_power)
    plain, prior, ridge = (study.trials[name] for name in ("plain", "prior", "ridge"))
    assert study.kept_percent > 98
    assert study.between_percent.argmax() == 4
    assert prior.accuracy < 58 < plain.accuracy < 80 < 95 < ridge.accuracy
    assert max(prior.condition, ridge.condition) < 1000 < 100_000 < plain.condition
    assert conditioning.study(5, 0).trials["prior"].accuracy > 95
    assert all(conditioning.study(4, p).trials["ridge"].accuracy > 90 for p in (-3, -2, -1, 0))


def test_plain_lda_scores_on_new_rows_as_scikit_learn_does():
    def split(columns):
        return np.column_stack([column.values for column in columns[:-1]]), columns[-1].codes

    model = LinearDiscriminantAnalysis().fit(*split(redundant()))
    expected = 100 * model.score(*split(redundant_rows(conditioning.NEW_ROWS, seed=2)))
    assert conditioning.study(4, 0).trials["plain"].accuracy == approx(expected)


@pytest.mark.parametrize("sought", [1, 2, 3])
def test_the_iteration_reaches_each_exact_axis(sought):
    study = power.study(sought, 20)
    assert power.study(sought, 0).error > 15
    assert study.error < 0.01
    assert study.estimate == approx(study.eigenvalues[sought - 1])
    assert np.abs(study.points[:, : sought - 1]).max(initial=0) < 1e-9


def test_each_multiplication_shrinks_the_error_by_the_ratio_of_eigenvalues():
    study = power.study(1, 20)
    assert study.errors[0][-1] / study.errors[0][-2] == approx(0.55, abs=1e-3)
    assert study.eigenvalues[1] / study.eigenvalues[0] == approx(0.55)


def test_strata_help_and_clusters_hurt_but_none_is_biased():
    study = designs.study(OPENING.pupils, 0)
    simple, stratified, cluster = study.designs.values()
    assert 1.2 * stratified.standard_error < simple.standard_error < cluster.standard_error / 2
    for draws in study.designs.values():
        assert len(draws.drawn) == OPENING.pupils
        assert draws.means.mean() == approx(study.mean, abs=3 * draws.standard_error / 10)
    assert run(study.link).rows.rows.positions.tolist() == simple.drawn.tolist()


def test_pca_of_a_small_sample_tilts_the_plane():
    small, large = (np.mean([designs.study(n, s).tilt for s in range(6)]) for n in (20, 400))
    assert small > 12 > 5 > large


def test_the_indicator_and_burt_tables_are_those_of_the_answers():
    study = survey.study(merged=False)
    rows = study.before.result.problem.rows
    frame = pd.DataFrame({question: rows.texts(question) for question in study.answers})
    z = pd.get_dummies(frame, dtype=int)[["_".join(pair) for pair in study.before.modalities]]
    assert study.indicator.tolist() == z.head(8).to_numpy().tolist()
    assert study.before.burt.tolist() == (z.T @ z).to_numpy().tolist()


def test_merging_two_modalities_of_one_profile_leaves_the_map_as_it_was():
    study = survey.study(merged=True)
    before, after = (
        {level: point for (_, level), point in zip(m.modalities, m.points, strict=True)}
        for m in (study.before, study.shown)
    )
    _, bus, tram, _ = study.before.profiles("transport", "home")
    assert bus == approx(tram, abs=6)
    assert after.pop("bus + tram") == approx((before["bus"] + before["tram"]) / 2, abs=0.01)
    for level, point in after.items():
        assert point == approx(before[level], abs=0.01)
    lost = study.before.result.eigenvalues[2]
    assert lost == approx(1 / 3, abs=0.005)  # what a contrast within one question of three gives
    kept = np.delete(study.before.result.eigenvalues, 2)
    assert study.shown.result.eigenvalues == approx(kept, abs=0.005)


def test_bins_reveal_what_the_correlation_misses():
    study = survey.binning(OPENING.age_bins)
    age, free_time = study.points.T
    means = pd.Series(free_time).groupby(np.digitize(age, study.cuts))
    assert study.correlation == approx(np.corrcoef(age, free_time)[0, 1])
    assert study.slope == approx(np.polyfit(age, free_time, 1)[0])
    assert study.means == approx(means.mean().to_numpy())
    assert study.eta2 == approx(means.transform("mean").var(ddof=0) / free_time.var())
    assert max(study.correlation**2, survey.binning(2).eta2) < 0.02 < 0.5 < study.eta2


def test_nmf_finds_the_three_genres_and_the_film_of_two():
    study = tastes.study(3)
    shares = study.genres / study.genres.sum(axis=0)
    romance, action, fiction = shares[:, :9].argmax(axis=0).reshape(3, 3)
    assert len({*romance}) == len({*action}) == len({*fiction}) == 1
    assert len({*romance, *action, *fiction}) == 3
    assert study.films[9] == "love_on_mars"
    assert shares[[romance[0], fiction[0]], 9].min() > 0.4
    assert min(study.tastes.min(), study.genres.min()) >= 0


def test_three_components_predict_unseen_ratings_best():
    errors = [tastes.study(k).error for k in range(1, 6)]
    assert np.argmin(errors) == 2
    study = tastes.study(3)
    assert study.error < study.error_of_means / 3
    assert all(np.isnan(study.given[viewer, study.best_unseen(viewer)]) for viewer in range(9))


def test_isomap_unrolls_what_pca_folds():
    def kept(turns, neighbours):
        return [m.true_neighbours for m in rolled_sheet.study(turns, neighbours).maps.values()]

    pca, isomap = kept(OPENING.turns, OPENING.neighbours)
    assert pca < 45 < 90 < isomap
    assert kept(0, OPENING.neighbours)[0] == approx(100)
    assert kept(OPENING.turns, 40)[1] < 45
