"""The lessons' figures, one module a lesson."""
