"""What must hold of programs and rewrites, as SMT constraints."""
