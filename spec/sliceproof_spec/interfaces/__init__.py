"""What the subset and bufferization interfaces promise, and monotonicity."""
