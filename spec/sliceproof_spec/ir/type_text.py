"""The shape and element of a type, in text that has not been parsed."""

import re

TYPE_HEAD = r"![\w$.-]+|\w+\s*<[^,>]*"
"""An alias, or a type as far as its element type."""
_ALIAS = re.compile(r"![\w$.-]+")


def without_aliases(head: str, code: str) -> str:
    """A `TYPE_HEAD` with the aliases that the code defines put in, and without spaces."""
    seen = set()
    while (alias := _ALIAS.search(head)) and alias[0] not in seen:
        seen.add(alias[0])
        meaning = re.search(rf"{re.escape(alias[0])}\s*=\s*({TYPE_HEAD}|\w+)", code)
        head = head.replace(alias[0], meaning[1]) if meaning else head
    return "".join(head.split())
