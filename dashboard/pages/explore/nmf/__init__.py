"""What only NMF shows on Explore."""
