"""Finds the steps of a fold in a term, by the elements that they read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

import z3

from sliceproof_spec.model.folds import Fold
from sliceproof_spec.smt.logic import Index, Int, Term, as_int, identical, identity, simplify, substitute
from sliceproof_spec.smt.symbols import serials_in

from ..kernel.certificate import Site
from ..kernel.reductions import Defined, Sample
from .algebra import digits_of, kind, mentions, solve, subterms

_MOST_PAIRINGS = 48
_REGROUPED = ("sum.", "pair.", "product.")
"""These take an integer too, but are no elements."""


class Read(NamedTuple):
    symbol: str
    position: Index


@dataclass(frozen=True, eq=False)
class Known:
    """A fold, with the accumulators and points that the source uses, if those make a box."""

    site: Site
    defined: Defined
    body: "Body"
    shape: Index | None = None
    extents: Index | None = None

    @property
    def fold(self) -> Fold:
        return self.defined.fold

    @cached_property
    def reads(self) -> list[Read]:
        """Those that tell most about the point come first."""
        fold = self.fold
        varying = (read for read in self.body.reads if any(mentions(i, (*fold.at, *fold.point)) for i in read.position))
        return sorted(varying, key=lambda read: -len(serials_in(*read.position) & serials_in(*fold.point)))


class Body:
    """What a term computes with. The result of a fold counts as an element, at that fold's accumulator."""

    def __init__(self, term: Term, folds: Mapping[str, Known]) -> None:
        def is_read(each: Any) -> bool:
            is_element = kind(each) == z3.Z3_OP_UNINTERPRETED and not each.decl().name().startswith(_REGROUPED)
            return each.decl().name() in folds or (
                is_element and all(isinstance(x, z3.ArithRef) for x in each.children())
            )

        found: dict[object, Read] = {}
        self.symbols: set[str] = set()
        for each in subterms(term, lambda each: [] if is_read(each) else each.children()):
            if not isinstance(each, z3.BoolRef) and kind(each) != z3.Z3_OP_ITE and (arguments := each.children()):
                name = each.decl().name()
                self.symbols |= {name} if is_read(each) or not isinstance(each, z3.ArithRef) else set()
                if is_read(each):
                    index = tuple(
                        simplify(as_int(x))
                        for x in (arguments[: len(folds[name].fold.at)] if name in folds else arguments)
                    )
                    found.setdefault((name, *map(identity, index)), Read(name, index))
        self.reads = list(found.values())


class Match(NamedTuple):
    """The term may be these consecutive steps of a fold."""

    known: Known
    at: Index
    lower: Index
    lengths: tuple[int, ...]
    doubt: tuple[int, ...]


def matches(body: Body, folds: Mapping[str, Known], sample: Sample) -> list[Match]:
    """From the likeliest on."""
    by_symbol = defaultdict(list)
    for read in body.reads:
        by_symbol[read.symbol, len(read.position)].append(read)
    found = (
        match
        for known in folds.values()
        if known.defined.element == sample.element
        for match in _matches_of(
            known, [by_symbol[read.symbol, len(read.position)] for read in known.reads], body, sample
        )
    )
    return sorted(found, key=lambda match: match.doubt)


def _matches_of(known: Known, options: Sequence[Sequence[Read]], body: Body, sample: Sample) -> Iterator[Match]:
    fold, seen = known.fold, set()
    for chosen in islice(product(*options), _MOST_PAIRINGS):
        at, point, misfits = _fitted(known, chosen, sample)
        if (key := (*map(identity, at), misfits)) in seen:
            continue
        seen.add(key)
        # Further steps show as further reads of one operand.
        distances = [(0,) * len(point)]
        for other in options[0] if options else ():
            equations = [(substitute(i, fold.at, at), j) for i, j in zip(known.reads[0].position, other.position)]
            moved = [r if new is None else new for r, new in zip(point, solve(equations, fold.point))]
            distance = tuple(simplify(new - r) for r, new in zip(point, moved))
            if all(isinstance(d, int) for d in distance) and not _misfits(equations, fold.point, moved):
                distances.append(distance)  # type: ignore[arg-type]
        lower = tuple(simplify(r + min(each)) for r, each in zip(point, zip(*distances)))
        lengths = tuple(max(each) - min(each) + 1 for each in zip(*distances))
        order = [max(serials_in(p) & serials_in(*sample.place) or serials_in(p) or {0}) for p in at]
        inversions = sum(a >= b for a, b in pairwise(order))
        doubt = len(known.body.symbols ^ body.symbols), misfits, -len(set(map(id, chosen))), inversions
        yield Match(known, at, lower, lengths, doubt)


def _fitted(known: Known, chosen: Sequence[Read], sample: Sample) -> tuple[Index, Index, int]:
    """The accumulator and the point at which the fold reads these, and how many indices then do not plainly fit."""
    fold = known.fold
    equations = [pair for ours, theirs in zip(known.reads, chosen) for pair in zip(ours.position, theirs.position)]
    alone = serials_in(*(term for term, _ in equations if not mentions(term, fold.at)))
    # A window that is only ever added to a position, as in pooling, is the part that the iteration moves.
    windows = [
        (term - digits_of(term, fold.point)[1], value - digits_of(value, sample.iteration)[1])
        for term, value in equations
        if serials_in(term) & serials_in(*fold.point) - alone
    ]
    values = solve([*windows, *equations], (*fold.at, *fold.point))
    defaults = [*_padded(sample.place, len(fold.at)), *_padded(sample.iteration, len(fold.point))]
    filled = [default if value is None else value for value, default in zip(values, defaults)]
    at, point = filled[: len(fold.at)], filled[len(fold.at) :]
    return tuple(at), tuple(point), _misfits(equations, (*fold.at, *fold.point), (*at, *point))


def _padded(index: Index, rank: int) -> Index:
    return ((0,) * rank + index)[len(index) :]


def _misfits(equations: Sequence[tuple[Int, Int]], variables: Index, values: Sequence[Int]) -> int:
    return sum(not identical(simplify(substitute(term, variables, values) - value), 0) for term, value in equations)
