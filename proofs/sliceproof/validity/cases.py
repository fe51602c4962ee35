"""The invalid programs of each rule, with their valid neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sliceproof_spec import ir

from .search import Search
from .subjects import SUBJECTS, Subject


@dataclass(frozen=True, kw_only=True)
class InvalidProgram:
    """A smallest program that breaks one validity rule and no other."""

    label: str
    variant: str
    """Among which programs it is smallest, such as `through a call`."""
    text: str
    neighbours: tuple[str, ...]
    """The nearest valid programs."""
    caught: bool | None = None
    """Whether the verifier under test rejects it. `None` if there is none."""
    neighbours_accepted: tuple[bool, ...] | None = None


def find_programs(rules: Sequence[str]) -> Iterator[InvalidProgram]:
    """For the rules that have these labels or families; with none, for all."""
    labels = [label for subject in SUBJECTS.values() for label in labels_of(subject)]
    for rule in rules:
        if not any(_is_selected(label, [rule]) for label in labels):
            families = ", ".join(dict.fromkeys(label.partition(".")[0] for label in labels))
            raise ir.InputError(ir.Location(rule), f"no such validity rule; give a label, or one of {families}")
    for subject in SUBJECTS.values():
        if wanted := [label for label in labels_of(subject) if _is_selected(label, rules)]:
            search = Search(subject)
            for label in wanted:
                yield from _programs(search, subject, label)


def labels_of(subject: Subject) -> list[str]:
    return list(subject.rules(subject.describe(lambda _, options: options[0])))


def _is_selected(label: str, rules: Sequence[str]) -> bool:
    return not rules or label in rules or label.partition(".")[0] in rules


def _programs(search: Search, subject: Subject, label: str) -> Iterator[InvalidProgram]:
    seen = set()
    for variant, fixed in subject.variants.items():
        broken = search.smallest_breaking(label, fixed)
        if broken is not None and (text := search.program(broken)) not in seen:
            seen.add(text)
            neighbours = dict.fromkeys(map(search.program, search.nearest_valid(broken, fixed)))
            yield InvalidProgram(label=label, variant=variant, text=text, neighbours=tuple(neighbours))
