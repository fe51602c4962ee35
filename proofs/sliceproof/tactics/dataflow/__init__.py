"""Searches for a proof that takes each nest of loops as equations between its statements."""
