"""`check --lit`: the passes come from each test's RUN lines, which are parsed and never executed."""

from .groups import lit_groups
