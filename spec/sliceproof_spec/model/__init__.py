"""The things that op semantics speak of: terms, values, memory, and the machine that runs a function."""
