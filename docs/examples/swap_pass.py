"""Two passes that swap consecutive insertions with static slices. They stand in for a pattern in C++."""

import re
from collections.abc import Callable, Sequence

_INSERTION = r"(%\w+) = tensor.insert_slice (%\w+) into (%\w+)(\[([\d, ]+)\] \[([\d, ]+)\].*)\n\s*"
Numbers = list[int]


def hasty(text: str, flags: Sequence[str]) -> str:
    """It takes slices that start in different places to be disjoint."""
    return swapped_if(text, lambda first, sizes, second: first != second)


def careful(text: str, flags: Sequence[str]) -> str:
    return swapped_if(text, lambda first, sizes, second: any(i + n <= j for i, n, j in zip(first, sizes, second)))


def swapped_if(text: str, guard: Callable[[Numbers, Numbers, Numbers], bool]) -> str:
    def rewrite(match: re.Match[str]) -> str:
        u, a, dest, slice_a, offsets_a, sizes_a, r, b, _, slice_b, offsets_b, _ = match.groups()
        if not guard(*([int(number) for number in each.split(",")] for each in (offsets_a, sizes_a, offsets_b))):
            return match[0]
        return f"{u} = tensor.insert_slice {b} into {dest}{slice_b}\n{r} = tensor.insert_slice {a} into {u}{slice_a}\n"

    return re.sub(_INSERTION * 2, rewrite, text)
