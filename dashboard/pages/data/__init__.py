"""The Data page: what was read from the file, and how the link prepares it."""
