"""Puts into words why the reference pipeline leaves an empty tensor, an allocation or a copy."""
