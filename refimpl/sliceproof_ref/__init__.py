"""The reference implementation: plain Python, no solver."""
