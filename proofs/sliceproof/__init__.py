"""Prove or refute rewrites of MLIR tensor programs."""
