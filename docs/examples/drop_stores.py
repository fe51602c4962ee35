"""A wrong pass, for `--using docs/examples/drop_stores.py:drop_stores`."""

from collections.abc import Sequence


def drop_stores(text: str, flags: Sequence[str]) -> str:
    return "".join(line for line in text.splitlines(keepends=True) if "memref.store" not in line)
