"""V ≈ WH with W, H ≥ 0. W is held transposed, so that a component is a contiguous line."""
