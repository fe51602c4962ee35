"""What running a function records besides its results. Each `when` includes that the op is reached."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from .. import ir
from ..smt.logic import Bool, Int, any_of
from .values import Buffer, Memref, Place, Scalar, Tensor
from .world import Arbitrary

GapKind = Literal["loop", "reduction", "unsupported", "doubt"]


@dataclass(frozen=True, eq=False)
class Hazard:
    """Undefined behaviour: the op's constraint is broken when `when` holds."""

    when: Bool
    op: ir.Op
    constraint: str


@dataclass(frozen=True, eq=False)
class Gap:
    """Inputs on which the encoding does not tell the whole story, so that no proof may include them.

    A `loop` or `reduction` ran past its bound, or the op is `unsupported` there: the encoding ends at that op.
    After a `doubt` it goes on, with the op's kindest meaning: safe for a source, but not for a target.
    """

    when: Bool
    op: ir.Op
    kind: GapKind
    reason: str
    entered: Bool
    """When the op is reached and, if it is a loop, runs at all."""
    count: Int | None = None
    """How many iterations a loop or reduction has, if that is known before it runs."""


@dataclass(frozen=True, eq=False)
class Observed:
    """A value as an outsider sees it: a memref by its contents, a scalar as a tensor of rank 0."""

    tensor: Tensor
    places: tuple[Place, ...]
    view: Memref | None = None

    @classmethod
    def of_scalar(cls, scalar: Scalar) -> "Observed":
        return cls(Tensor.of((), lambda _: scalar), ())


@dataclass(frozen=True, eq=False)
class Effect:
    when: Bool
    op: ir.Op
    key: Hashable
    position: Int
    """How many effects ran before it."""
    arguments: list[Observed]
    answers: list[Arbitrary]
    """An unknown op's results, then the new contents of its memref operands."""
    unordered: bool
    """Whether it is in an `scf.forall`, whose iterations may run in any order."""
    is_pure: bool = False
    """A rule's producer, which is recorded for its answers but takes no turn among the effects."""
    is_seen: Bool = True
    """Whether the unknown ops before it have returned."""
    globals: Mapping[str, tuple[Tensor, Arbitrary]] = field(default_factory=dict)
    """What each global that an unknown op can reach holds before it and after it, by `@name`."""


@dataclass(frozen=True, eq=False)
class Allocation:
    when: Bool
    type: ir.ShapedType
    buffer: Buffer | None
    """`None` for a tensor that `dealloc_tensor` frees."""
    times: Int = 1
    """How many it stands for."""


@dataclass(eq=False)
class Trace:
    hazards: list[Hazard] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    effect_count: Int = 0
    """How many of them have run."""
    has_returned: Bool = True
    """Whether every unknown op so far has. If not, the encoding goes on, but nothing that it records counts."""
    allocations: list[Allocation] = field(default_factory=list)
    """Those on the heap."""
    restricted: list[tuple[Bool, ir.Op, Memref]] = field(default_factory=list)
    unsupported: list[tuple[Bool, ir.Op, Hashable, list[Tensor]]] = field(default_factory=list)
    """Applications of registered ops whose meaning, and so whose UB, we do not know."""

    @property
    def has_ub(self) -> Bool:
        return any_of(*(hazard.when for hazard in self.hazards))

    @property
    def is_cut_short(self) -> Bool:
        return any_of(*(gap.when for gap in self.gaps if gap.kind != "doubt"))
