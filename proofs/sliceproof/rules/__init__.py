"""Rewrite rules: reading them, proving them, and inferring their preconditions."""
