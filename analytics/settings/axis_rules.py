"""The rules for the number of axes that take a threshold."""

from pydantic import Field

from analytics.settings.base import Group


class AxisRules(Group):
    """The rules for the number of axes that take a threshold."""

    share: float = Field(85, gt=0, le=100, description="The target share of inertia, in percent.")
    condition: float = Field(
        10, ge=1, le=1e9, description="The bound on the first eigenvalue over the last one kept."
    )
