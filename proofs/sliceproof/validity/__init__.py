"""Judges validity, and finds the programs at the edge of each rule and constraint, as tests for a verifier."""
