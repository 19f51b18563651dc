"""The Sample page: what a sample keeps of the table, and what it loses."""
