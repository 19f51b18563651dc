"""The numbers of the Compare page and of the lessons, one module a lesson."""

from analytics.teaching.simulations import lesson_table

__all__ = ["lesson_table"]
