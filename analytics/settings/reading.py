"""How a file is read."""

from analytics.settings.base import Group


class Reading(Group):
    """How a file is read."""
