"""From one pair to one result."""
