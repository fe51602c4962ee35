"""Finds the programs at the edge of each validity rule, and writes them as tests for a verifier."""
