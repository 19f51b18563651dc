import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.examples import example
from analytics.findings import clusters_of, selected
from analytics.findings.lookup import matches, neighbours, spot_at
from analytics.findings.polygon import inside
from analytics.findings.selection import references_of, selection_references
from analytics.pipeline import result_of
from analytics.row_sets import MOST_SIGNS, modality_named, references_to, rows_named, view_reference
from analytics.settings import Settings
from analytics.table.frames import from_frame

QUADRANT = (0, 0, 99, 0, 99, 99, 0, 99)


@pytest.fixture(scope="module")
def tall():
    return from_frame(pd.DataFrame(np.random.default_rng(0).lognormal(size=(40_000, 4))))


def test_a_star_holds_the_points_that_it_winds_around():
    random = np.random.default_rng(0)
    star = random.uniform(0.2, 2, 60) * np.exp(1j * np.sort(random.uniform(0, 2 * np.pi, 60)))
    points = random.normal(size=5000) + 1j * random.normal(size=5000)
    turns = np.angle((np.roll(star, -1) - points[:, None]) / (star - points[:, None])).sum(axis=1)
    found = inside(points.real, points.imag, np.column_stack([star.real, star.imag]))
    assert (found == (turns > np.pi)).all()


def test_a_lasso_is_on_the_plane_shown():
    result = analyse("iris", flip=3)
    chosen = selected(result, Settings.from_query("x=3&y=1&lasso=0,0,9,0,9,1,0,1"))
    first, third = result.rows.coord[:, 0], result.rows.coord[:, 2]
    assert (chosen == ((third > 0) & (first > 0) & (first < 1))).all()


@pytest.mark.parametrize("lasso", ["1,2", "1,2,3,4,5,6,7", "0,0,1,1,nan,2", "0,0,1,1,1e308,x"])
def test_a_broken_lasso_is_refused(lasso):
    with pytest.raises(InputError):
        Settings.of({"lasso": lasso})


def test_classes_clusters_rows_and_searches():
    result = analyse("mammals", exclude="1")

    def names(**keys):
        return result.rows.names(np.flatnonzero(selected(result, Settings.of(keys))))

    assert selected(result, Settings()) is None
    assert (
        names(row="5") == names(row="Asian elephant") == names(find="ÉLEPH") == ["Asian elephant"]
    )
    assert names(find="man") == ["Man"]
    assert len(names(pick="danger=5")) == 9
    assert names(pick="danger=6") == names(row="Yeti") == names(row="1") == []
    assert len(names(pick="(cluster)=2")) == clusters_of(result, Settings()).counts[1]


def test_a_search_prefers_names_to_numbers():
    frame = pd.DataFrame({"id": ["3", "7", "1"], "x": [1, 2, 4], "y": [2, 1, 5]})
    result = analyse(frame, label="id", var=["x", "y"])
    assert matches(result, "3").tolist() == [0]
    assert matches(result, "2").tolist() == [1]


def test_neighbours_are_nearest_in_the_standardised_table():
    result = analyse("wine", k=13, sup_row="10")
    active = np.array([result.rows.rows.values(name) for name in result.problem.roles.quantities]).T
    spot = spot_at(result, 9)
    own = np.array([spot.row.values(name)[0] for name in result.problem.roles.quantities])
    distances = np.linalg.norm((active - own) / active.std(axis=0), axis=1)
    places, found = neighbours(result, spot)
    assert places.tolist() == np.argsort(distances)[:8].tolist()
    assert found == pytest.approx(np.sort(distances)[:8])
    assert 0 not in neighbours(result, spot_at(result, 0))[0]


@pytest.mark.parametrize("count", [1, 5, 13, 500, 40_000])
def test_references_name_the_same_rows(tall, count):
    positions = np.random.default_rng(count).choice(len(tall), count, replace=False)
    named = rows_named(tall, None, references_to(positions + 1))
    assert np.flatnonzero(named).tolist() == sorted(positions)


@pytest.mark.parametrize("reference", ["0", "63", "5-2", "2-63", "~", "~é", "@AAAA", "danger=9"])
def test_a_reference_to_nothing_is_named(reference):
    with pytest.raises(InputError, match="unknown_row"):
        analyse("mammals", exclude=reference)


def test_a_packed_reference_that_is_cut_short_or_for_another_table_is_refused(tall):
    (packed,) = references_to(np.arange(1, 4000, 7))
    for table, reference in ((tall, packed[:-6]), (example("iris"), packed)):
        with pytest.raises(InputError, match="unknown_row"):
            rows_named(table, None, [reference])


def test_large_lassos_are_set_aside_by_a_short_link_that_outlives_the_axes(tall):
    settings, gone = Settings(), set()
    for _ in range(3):
        result, lassoed = result_of(tall, settings), settings.changed({"lasso": QUADRANT})
        gone |= set(result.rows.rows.positions[selected(result, lassoed)].tolist())
        references = selection_references(result, lassoed)
        settings = settings.changed({"exclude": [*settings.exclude, *references]})
    assert len(gone) > 10_000
    assert len(settings.query()) < 800
    other = Settings.from_query(settings.query() + "&scale=none&omit=0&log=1")
    assert set(range(len(tall))) - set(result_of(tall, other).rows.rows.positions.tolist()) == gone


def test_views_nested_without_end_are_refused():
    query = "row=1"
    for _ in range(40):
        query = f"row=1&exclude={view_reference(query)}"
    with pytest.raises(InputError, match="too_many_lassos"):
        result_of(example("iris"), Settings.from_query(query))


def test_a_class_is_set_aside_by_its_name():
    settings = Settings(pick=["species=setosa"])
    references = selection_references(analyse("iris"), settings)
    assert references == ["species=setosa"]
    assert analyse("iris", sup_row=references).n == 100


def test_a_modality_of_a_crossing_takes_its_rows_with_it():
    keys = {"method": "ca", "var": ["species", "island"]}
    references = selection_references(analyse("penguins", **keys), Settings(row="1"))
    assert analyse("penguins", exclude=references, **keys).n == 344 - 152


def test_a_run_of_rows_is_not_taken_for_the_age_band_of_that_name():
    bands = [f"{age}-{age + 4}" for age in range(0, 60, 5)]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 3)), bands, list("abc"))
    references = references_of(analyse(frame), np.arange(4, 9))
    assert analyse(frame, exclude=references).rows.labels == bands[:4] + bands[9:]
    assert analyse(frame, exclude="5-9").rows.labels == [bands[0], *bands[2:]]


def test_only_the_first_equals_signs_are_tried_as_the_end_of_a_column():
    tried = []

    class Names(list):
        def __contains__(self, name):
            tried.append(name)

    assert modality_named(Names(), "=" * 5000) is None
    assert len(tried) == MOST_SIGNS
    assert modality_named(from_frame(pd.DataFrame({"a=b": ["c", "=d"] * 2})), "a=b==d")[0] == "a=b"
