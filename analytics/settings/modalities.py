"""How quantities are binned and modalities merged or ordered."""

from analytics.settings.base import Group


class Recoding(Group):
    """How quantities are binned and modalities merged or ordered."""
