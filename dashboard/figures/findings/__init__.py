"""Figures of contributions, stability and clusters."""
