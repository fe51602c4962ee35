"""Who makes the target: the reference, a program, or a Python function."""
