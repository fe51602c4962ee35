"""`arith`, with the scalar ops of `index`, `math` and `ub`, which share its formulas."""
