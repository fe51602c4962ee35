"""From a solver's model to a confirmed, shrunk counterexample."""
