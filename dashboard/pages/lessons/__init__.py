"""The lessons: one module each, laid out by `layout`."""
