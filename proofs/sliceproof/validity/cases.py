"""The invalid programs of each validity rule, with their valid neighbours."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from .checking import check_source
from .programs import InvalidProgram
from .search import Search
from .subjects import SUBJECTS, Subject


def rule_programs(is_wanted: Callable[[str, str], bool]) -> Iterator[InvalidProgram]:
    """For the labels and ops that it accepts."""
    for subject in SUBJECTS.values():
        wanted = [
            (label, variant)
            for label, variant in product(labels_of(subject), subject.variants)
            if is_wanted(label, subject.op or variant)
        ]
        if wanted:
            yield from _programs(subject, wanted)


def labels_of(subject: Subject) -> list[str]:
    return list(subject.rules(subject.describe(lambda _, options: options[0])))


def _programs(subject: Subject, wanted: Sequence[tuple[str, str]]) -> Iterator[InvalidProgram]:
    search, seen = Search(subject), set()
    for label, variant in wanted:
        fixed = subject.variants[variant]
        broken = search.smallest_breaking(label, fixed)
        if broken is not None and (text := search.program(broken)) not in seen:
            seen.add(text)
            # A slice at a dynamic offset may keep every rule, and still be out of bounds on every input.
            nearest = dict.fromkeys(map(search.program, search.nearest_valid(broken, fixed)))
            neighbours = tuple(each for each in nearest if not check_source(ir.Source(each), Extensions.read((), ())))
            yield InvalidProgram(
                label=label, variant=variant, text=text, neighbours=neighbours, op=subject.op or variant
            )
