"""The tab that bins a quantity, and merges, orders or sets aside modalities."""
