"""The theorem: the boundary of two functions, the checks between them, and what it assumes."""
