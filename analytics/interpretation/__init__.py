"""Aids to reading a result."""
