"""Questions asked of a result: selections, clusters, stability and new rows."""

from analytics.settings.base import Group


class Findings(Group):
    """Questions asked of a result: selections, clusters, stability and new rows."""
