"""The jobs of `check` and `compare`."""
