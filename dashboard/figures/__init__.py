"""Pure functions from results to plotly figures, which are plain dicts: validation is slow."""
