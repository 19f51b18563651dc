"""The Explore page: one analysis, and every control that changes it."""
