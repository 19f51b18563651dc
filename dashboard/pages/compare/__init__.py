"""The Compare page: two analyses of one table, side by side."""
