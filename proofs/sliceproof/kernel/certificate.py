"""What a tactic hands to the kernel. It is plain data, and a wrong one can only cost a proof."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from sliceproof_spec.model.world import ZeroChoice

Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**20)]
Site: TypeAlias = str
"""One execution of an op: its program, its number among the ops that this reaches, its name, and any repeat."""
Expression: TypeAlias = Any
"""An integer or a condition, as `expressions` reads it."""
Expressions: TypeAlias = tuple[Expression, ...]


class _Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Step(_Data, frozen=True, tag_field="step", tag=str.lower):
    pass


class Opaque(_Step, frozen=True):
    """A linalg op's results are free symbols."""


class Same(_Step, frozen=True):
    """A linalg op takes the results of an opaque one."""

    partner: Site
    is_reshaped: bool = False


class Box(_Data, frozen=True):
    """Points of a fold: in each dimension, from the lower bound up to before the upper one."""

    lower: Expressions
    upper: Expressions
    strides: Expressions


class Definition(_Data, frozen=True):
    """Makes the step of an op or a loop of the source that of a new fold."""

    point: Expressions
    """Of `p` and `r`: the enclosing counters, the element's index and the iteration at which to take the step."""
    combiner: str | None = None
    """An associative and commutative op, by which the step combines the accumulator with something else."""
    sample: int = 0
    """Any accumulator, which stands for that op's neutral element."""


class Reduction(_Step, frozen=True):
    """The iterations `q` of an op or a loop take each element `i` through a box of a fold, a piece at a time."""

    fold: Site
    at: Expressions
    """Which of the fold's accumulators, `p`, the element is."""
    whole: Box
    piece: Box
    inverse: Expressions
    """The iteration whose piece has the point `r`."""
    known: Expression = True
    """Nothing is said of an element for which this is false."""
    unfold: tuple[Number, ...] = ()
    """A piece is at most this long in each dimension, and is to be taken step by step."""
    lanes: tuple[Expressions, ...] = ()
    """If any are given, each element has one of these indices, and is to be taken by itself."""
    defines: Definition | None = None


class Counter(_Data, frozen=True):
    """A loop that tests a condition really counts a carried `index` up to a bound."""

    part: Number
    upper: Expression
    step: Expression


class Course(_Data, frozen=True):
    """How a loop changes the elements `i` of a carried value, or the cells `i` of a memref's buffers."""

    value: Number
    """Its turn among the carried values, and then the captured ones."""
    when: Expression = True
    last: Expressions = ()
    """Unless it is a reduction: the last iteration that may change the element, if the loop has that iteration."""
    first: Expression = None
    """And the first, if that is another."""
    reduction: Reduction | None = None


class Closed(_Step, frozen=True):
    """A loop in closed form, so that it needs no partner. What has no course does not change."""

    courses: tuple[Course, ...] = ()
    counter: Counter | None = None


class Perfect(_Step, frozen=True):
    """A loop of a nest that stores once at each point. The outermost says where, and is then a linalg op's site."""

    counter: Counter | None = None
    depth: Number = 0
    outputs: tuple[tuple[Number, tuple[Number | None, ...]], ...] = ()
    """Each has its turn among the captured values, and the loop along each dimension that has more than one element."""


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
    """It is about this region of the source's part."""
    outside: tuple[Number, ...] = ()
    """It says nothing of these slices of the source's part."""


class Invariant(_Step, frozen=True):
    """A sequential loop, by induction. One of the target has a partner in the source."""

    partner: Site | None = None
    changes: tuple[Change, ...] = ()
    claims: tuple[Claim, ...] = ()
    has_effects: bool = False
    counter: Counter | None = None
    is_tested: bool = False
    """An `scf.for` is taken as a loop that tests its counter, which is then its first part."""


class Threads(_Step, frozen=True):
    """An `scf.forall`, by one thread that stands for any. One of the target has a partner in the source."""

    partner: Site | None = None
    apart: tuple[Number, ...] = ()
    """In the source: the outputs in which no two threads insert one element."""
    homes: tuple[Number, ...] = ()
    """In a target on buffers: for each output that is inserted into, which captured memref holds it."""


class Origin(_Data, frozen=True):
    """Which statement last wrote a cell `i` of a buffer, as of a point of a nest whose loops are at iterations `k`."""

    point: Number
    buffer: Number
    when: Expression = True
    statement: Number | None = None
    """`None` if the nest has not written the cell yet."""
    at: Expressions = ()
    """The statement's iterations, then the index of the element in what it wrote."""


class Match(_Data, frozen=True):
    """What a statement of the target gives at `k`, its iterations and then an index, refines what a source's gives."""

    statement: Number
    nest: Site
    partner: Number
    at: Expressions
    when: Expression = True


class Dataflow(_Step, frozen=True):
    """A nest of loops, as equations. Its loops, points and statements are numbered along its text."""

    origins: tuple[Origin, ...] = ()
    inlined: tuple[Number, ...] = ()
    """Statements to replace by their equations, in this order."""
    matches: tuple[Match, ...] = ()
    effects: dict[Number, Expression] = {}
    """For each loop that has any, how many it has run before the iteration `k`."""
    depth: Number = 0
    """How many times the solver is told the equations of the source's other statements, each of those in the last."""


Step: TypeAlias = Opaque | Same | Reduction | Closed | Perfect | Invariant | Threads | Dataflow


class Certificate(_Data, frozen=True):
    is_tidied: bool = False
    """Whether the target is the source, tidied. Nothing is then encoded."""
    exact: bool = False
    suits_folds: bool = False
    """Whether products of integers are uninterpreted, and a reduction that both programs have alike is encoded."""
    commutes: bool = True
    """Whether it knows that the operands of a float sum or product may be swapped, which slows the solver."""
    regroups: bool = False
    """Whether it uses the freedom to regroup and fuse floats, unless it is exact."""
    by_lanes: bool = False
    """Whether results of static shape are compared at each index, which sees through shuffles."""
    zero_choice: ZeroChoice = "alike"
    trips: Number = 2
    """How far a loop or a reduction of dynamic length is unrolled, if it has no step."""
    static_trips: Number = 1024
    """A static length up to this is unrolled in full."""
    steps: dict[Site, Step] = {}
