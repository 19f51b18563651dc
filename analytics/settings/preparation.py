"""How a table is prepared."""

from analytics.settings.base import Group


class Preparation(Group):
    """How a table is prepared."""
