"""`--ops` and `--plugin`."""
