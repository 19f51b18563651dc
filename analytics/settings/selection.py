"""How variables are ranked and selected."""

from analytics.settings.base import Group


class Selection(Group):
    """How variables are ranked and selected."""
