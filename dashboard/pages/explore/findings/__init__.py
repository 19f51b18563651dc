"""The tabs that turn a plane into findings."""
