"""The pages. Each registers itself in `dashboard.registry`."""
