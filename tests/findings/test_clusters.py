import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from sklearn.metrics import adjusted_rand_score

from analytics import analyse
from analytics.findings import clusters_of
from analytics.findings.clusters import typical_rows
from analytics.findings.ward import cut, ward
from analytics.settings import Settings


def blobs(sizes, seed=0):
    random = np.random.default_rng(seed)
    group = np.repeat(np.arange(len(sizes)), sizes)
    return pd.DataFrame(random.normal(size=(len(group), 5)) + 12 * np.eye(5)[group]), group


def test_iris_gives_the_clusters_of_factominer_hcpc():
    result = analyse("iris")
    clusters = clusters_of(result, Settings())
    assert clusters.counts.tolist() == [50, 53, 47]
    assert clusters.tree.gains[:3] == pytest.approx([2.4751922480, 0.5322993801, 0.2135865958])
    typical = [(rows + 1).tolist() for rows in typical_rows(result, clusters, 3)]
    assert typical == [[8, 40, 41], [95, 56, 100], [140, 113, 148]]


def test_a_weight_counts_as_repeated_points():
    random = np.random.default_rng(2)
    points, copies = random.normal(size=(60, 3)), random.integers(1, 5, 60)
    merges = ward(points, copies / copies.sum())
    repeated = linkage(np.repeat(points, copies, axis=0), "ward")
    assert is_valid_linkage(merges)
    assert merges[:, 2] == pytest.approx(repeated[-59:, 2] ** 2 / 2 / copies.sum())
    theirs = fcluster(repeated, 4, "maxclust")
    assert adjusted_rand_score(np.repeat(cut(merges, 4), copies), theirs) == 1


@pytest.mark.parametrize("sizes", [(80, 60), (50, 40, 60, 30), (9000, 7000, 4000, 5000, 6000)])
def test_separate_groups_are_counted_and_found(sizes):
    frame, group = blobs(sizes)
    result = analyse(frame, scale="centered")
    clusters = clusters_of(result, Settings())
    assert adjusted_rand_score(clusters.column.codes, group) == 1
    assert clusters.tree.grouped == (sum(sizes) > 2000)
    assert (np.diff(clusters.centres[:, 0]) > 0).all()
    assert (clusters.nearest(result.rows.coord) == clusters.column.codes).all()
    within = sum(part.var(ddof=0).sum() * len(part) for _, part in frame.groupby(group))
    assert clusters.between == pytest.approx(1 - within / len(frame) / frame.var(ddof=0).sum())


@pytest.mark.parametrize("copies", [1, 3, 1000])
def test_no_more_clusters_than_distinct_rows(copies):
    frame = pd.DataFrame({"a": list("xxyy") * copies, "b": list("uuuv") * copies})
    clusters = clusters_of(analyse(frame, method="mca"), Settings(clusters=9))
    assert sorted(clusters.counts) == [copies, copies, 2 * copies]


@pytest.mark.parametrize("method", ["pca", "lda", "mca", "ca", "famd", "nmf"])
def test_every_method_is_clustered(method):
    result = analyse("iris", method=method)
    clusters = clusters_of(result, Settings(clusters=4))
    assert len(clusters.column) == len(result.rows)
    assert clusters.column.levels == ("1", "2", "3", "4")
