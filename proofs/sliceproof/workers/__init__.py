"""Processes and their limits. It knows nothing of MLIR or verdicts."""
