"""`--cache`: keeps what the search found for each pair of functions."""
