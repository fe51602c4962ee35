"""What can be seen of text without parsing it."""

import re

from .source import Source

_FUNCTION = re.compile(r'[^/"]*?(?:\.func(?:\s+\w+)?\s+(@[\w$.]+)|"\w+\.func".*?sym_name = "(.*?)")')


def functions_in_text(source: Source) -> list[tuple[str, int]]:
    """The names and lines of the functions in text that may not parse."""
    lines = ((number, line) for number, line in enumerate(source.text.split("\n"), 1) if ".func" in line)
    return [(found[1] or f"@{found[2]}", number) for number, line in lines if (found := _FUNCTION.match(line))]
