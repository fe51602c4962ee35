"""The spaces of programs that the solver searches: what it may choose, and which choices are simplest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sliceproof_spec.smt.logic import Bool, Index, Int, all_of
from sliceproof_spec.validity import bufferization, slices, uniqueness
from sliceproof_spec.validity.types import DYNAMIC, Kind, Rules, Shaped, is_spellable

from . import printing

Choose = Callable[[str, Sequence[int]], Int]
"""Gives the choice of this name: a number or an unknown. The options are listed from the simplest on."""

_MAX_RANK = 2
_RANKS = range(_MAX_RANK + 1)
_SIZES = (1, 2, 3, DYNAMIC)
_NO_OR_YES, _YES_OR_NO = (0, 1), (1, 0)
_LAYOUT_NUMBERS = (2, 3, -1, DYNAMIC, 4, -2, 5, 6, -3)


@dataclass(frozen=True)
class Subject:
    """A family of programs, and the rules about it."""

    describe: Callable[[Choose], Any]
    rules: Callable[[Any], Rules]
    write: Callable[[Any], str]
    variants: Mapping[str, Mapping[str, int]]
    """Each fixes some choices, and gets a smallest program of its own."""
    op: str | None
    """The op that the rules are about. `None` if each variant is named after one."""
    is_well_formed: Callable[[Any], Bool] = lambda _: True
    """Whether it can be written, and breaks no rule of another subject."""
    is_doubtful: Callable[[Any], Bool] = lambda _: False
    """Whether it deserves a warning at least."""


def _numbers(choose: Choose, name: str, options: Sequence[int]) -> Index:
    return tuple(choose(f"{name}{dim}", options) for dim in range(_MAX_RANK))


def _shaped(choose: Choose, name: str, kinds: Sequence[Kind]) -> Shaped:
    return Shaped(
        kind=choose(f"{name}.kind", kinds),
        ranked=choose(f"{name}.ranked", _YES_OR_NO) == 1,
        rank=choose(f"{name}.rank", _RANKS),
        sizes=_numbers(choose, f"{name}.size", _SIZES),
        element=choose(f"{name}.element", _NO_OR_YES),
    )


def _materialization(choose: Choose) -> bufferization.Materialization:
    return bufferization.Materialization(
        source=_shaped(choose, "source", [Kind.TENSOR, Kind.MEMREF]),
        dest=_shaped(choose, "dest", list(Kind)),
        has_result=choose("has_result", _YES_OR_NO) == 1,
        result=_shaped(choose, "result", [Kind.TENSOR]),
        restrict=choose("restrict", _NO_OR_YES) == 1,
        writable=choose("writable", _NO_OR_YES) == 1,
    )


def _to_tensor(choose: Choose) -> bufferization.ToTensor:
    return bufferization.ToTensor(
        buffer=_shaped(choose, "buffer", [Kind.MEMREF, Kind.TENSOR]),
        result=_shaped(choose, "result", [Kind.TENSOR, Kind.MEMREF]),
        restrict=choose("restrict", _NO_OR_YES) == 1,
        writable=choose("writable", _NO_OR_YES) == 1,
    )


def _slice_op(choose: Choose) -> slices.SliceOp:
    def ranked(name: str, sizes: Sequence[int]) -> Shaped:
        rank, element = choose(f"{name}.rank", _RANKS), choose(f"{name}.element", _NO_OR_YES)
        space = choose(f"{name}.space", _NO_OR_YES)
        return Shaped(Kind.TENSOR, True, rank, _numbers(choose, f"{name}.size", sizes), element, space)

    return slices.SliceOp(
        kind=choose("kind", list(slices.SliceKind)),
        container=ranked("container", _SIZES),
        piece=ranked("piece", (*_SIZES, 0)),
        rank=choose("rank", _RANKS),
        offsets=_numbers(choose, "offset", (0, 1, 2, -1, DYNAMIC)),
        sizes=_numbers(choose, "size", (*_SIZES, 0, -1)),
        strides=_numbers(choose, "stride", (1, 2, -1, 0, DYNAMIC)),
        piece_offset=choose("piece.offset", (0, 1, *_LAYOUT_NUMBERS)),
        piece_strides=_numbers(choose, "piece.stride", (1, 0, *_LAYOUT_NUMBERS)),
    )


def _window(choose: Choose, name: str) -> uniqueness.Window:
    return uniqueness.Window(
        buffer=choose(f"{name}.buffer", _NO_OR_YES),
        sliced=choose(f"{name}.sliced", _NO_OR_YES) == 1,
        offset=choose(f"{name}.offset", range(uniqueness.BUFFER_SIZE)),
        size=choose(f"{name}.size", (1, 2, 3, 0)),
        stride=choose(f"{name}.stride", (1, 2, -1, 0)),
    )


def _claim_pair(choose: Choose) -> uniqueness.ClaimPair:
    def claim(name: str) -> uniqueness.Claim:
        return uniqueness.Claim(
            materializes=choose(f"{name}.materializes", _NO_OR_YES) == 1,
            restrict=choose(f"{name}.restrict", _YES_OR_NO) == 1,
            guard=choose(f"{name}.guard", list(uniqueness.Guard)),
            window=_window(choose, name),
            selected=choose(f"{name}.selected", _NO_OR_YES) == 1,
            alternative=_window(choose, f"{name}.alternative"),
            cast=choose(f"{name}.cast", _NO_OR_YES) == 1,
        )

    return uniqueness.ClaimPair(claim("first"), claim("second"), called=choose("called", _NO_OR_YES) == 1)


def _has_valid_windows(pair: uniqueness.ClaimPair) -> Bool:
    windows = (window for claim in (pair.first, pair.second) for window in (claim.window, claim.alternative))
    return all_of(*map(uniqueness.is_in_bounds, windows))


# Dropping a `restrict` mends every clash, which would hide the other ways to mend it.
_BOTH = {"first.restrict": 1, "second.restrict": 1}
_SUBVIEWS = _BOTH | {"first.sliced": 1, "second.sliced": 1, "first.buffer": 0, "second.buffer": 0}

SUBJECTS = {
    "materialize": Subject(
        _materialization,
        bufferization.materialize_rules,
        printing.materialization,
        {"smallest": {}, "into a memref": {"dest.kind": Kind.MEMREF}, "at rank 1": {"source.rank": 1, "dest.rank": 1}},
        "bufferization.materialize_in_destination",
        is_well_formed=lambda op: all_of(*map(is_spellable, (op.source, op.dest, op.result))),
    ),
    "to_tensor": Subject(
        _to_tensor,
        bufferization.to_tensor_rules,
        printing.to_tensor,
        {"smallest": {}, "at rank 1": {"buffer.rank": 1, "result.rank": 1}},
        "bufferization.to_tensor",
        is_well_formed=lambda op: all_of(is_spellable(op.buffer), is_spellable(op.result)),
    ),
    "slice": Subject(
        _slice_op,
        slices.slice_rules,
        printing.slice_op,
        {name: {"kind": kind} for kind, name in printing.SLICE_OPS.items()},
        None,
    ),
    "restrict": Subject(
        _claim_pair,
        uniqueness.uniqueness_rules,
        printing.claim_pair,
        {
            "smallest": {},
            "with a materialization": _BOTH | {"second.materializes": 1},
            "through subviews": _SUBVIEWS,
            "through strided subviews": _SUBVIEWS | {"first.size": 2, "first.stride": 2, "second.size": 2},
            "through a cast": _BOTH | {"second.cast": 1},
            "through a select": _BOTH | {"second.selected": 1},
            "through a call": _BOTH | {"called": 1},
            "in a branch": _BOTH | {"first.guard": uniqueness.Guard.THEN},
        },
        "bufferization.to_tensor",
        is_well_formed=_has_valid_windows,
        is_doubtful=uniqueness.may_overlap,
    ),
}
