"""From a result to what can be said of it: its reading, selections, clusters and stability."""

from analytics.findings.clusters import CLUSTER, Clusters, clusters_of
from analytics.findings.selection import selected, selecting

__all__ = ["CLUSTER", "Clusters", "clusters_of", "selected", "selecting"]
