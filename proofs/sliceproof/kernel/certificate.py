"""What a tactic hands to the kernel. It is plain data, and a wrong one can only cost a proof."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from sliceproof_spec.model.world import ZeroChoice

Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**20)]
Site: TypeAlias = str
"""One execution of an op: its program, its number among the ops that this reaches, its name, and any repeat."""


class _Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Step(_Data, frozen=True, tag_field="step", tag=str.lower):
    pass


class Opaque(_Step, frozen=True):
    """A linalg op's results are free symbols."""


class Same(_Step, frozen=True):
    """A linalg op takes the results of an opaque one."""

    partner: Site


class Change(_Data, frozen=True):
    """Where a loop may change one part of its state."""

    part: Number
    frame: tuple[tuple[Number, ...], ...]
    """Sets of the part's regions. Each set covers every element that changes."""
    writers: tuple[Number | None, ...] = ()
    """For a buffer: the views through whose loans it is written. `None` stands for any write."""


class Claim(_Data, frozen=True):
    """An element of a target loop's part refines one of its partner's part."""

    part: Number
    source_part: Number
    view: Number | None = None
    """The part is a buffer, and the claim is about this view of it."""
    piece: Number | None = None
    """It is about this slice of the source's part."""
    outside: tuple[Number, ...] = ()
    """It says nothing of these slices of the source's part."""


class Invariant(_Step, frozen=True):
    """An `scf.for`, by induction. One of the target has a partner in the source."""

    partner: Site | None = None
    changes: tuple[Change, ...] = ()
    claims: tuple[Claim, ...] = ()
    has_effects: bool = False


class Threads(_Step, frozen=True):
    """An `scf.forall`, by one thread that stands for any. One of the target has a partner in the source."""

    partner: Site | None = None
    apart: tuple[Number, ...] = ()
    """In the source: the outputs in which no two threads insert one element."""
    homes: tuple[Number, ...] = ()
    """In a target on buffers: for each output that is inserted into, which captured memref holds it."""


class Tiles(_Step, frozen=True):
    """A loop nest that inserts one tile in each iteration, in closed form."""

    apart: bool = False


Step: TypeAlias = Opaque | Same | Invariant | Threads | Tiles


class Certificate(_Data, frozen=True):
    exact: bool = False
    zero_choice: ZeroChoice = "alike"
    trips: Number = 2
    """How far a loop or a reduction of dynamic length is unrolled, if it has no step."""
    static_trips: Number = 1024
    """A static length up to this is unrolled in full."""
    steps: dict[Site, Step] = {}
