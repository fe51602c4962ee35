"""Typed terms. The only importer of Z3 in the specification."""
