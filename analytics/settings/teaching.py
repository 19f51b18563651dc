"""The state of the Compare page and of the lessons."""

from analytics.settings.base import Group


class Teaching(Group):
    """The state of the Compare page and of the lessons."""
