"""Results and values, as text and as JSON."""
