"""Turns a proved rule into tests for the pattern that implements it."""
