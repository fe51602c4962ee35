"""What MLIR tensor programs mean, as SMT constraints."""
