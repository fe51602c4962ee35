"""The symbolic machine that op semantics drive."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Literal, Self, TypeAlias

from .. import ir
from ..smt.bits import is_set
from ..smt.logic import Bool, Index, Int, Shape, Term, all_equal, all_of, as_int, implies, ite, negate, simplify
from .embeddings import WHOLE, Embedding, Strided
from .loops import Conditional, Counted
from .memory import Memory, Write
from .nest import Nest, Step
from .trace import Effect, Gap, GapKind, Hazard, Observed, Trace
from .values import Elements, Memref, Place, S, Scalar, Shaped, Tensor, Value, matches, with_static
from .world import Arbitrary, World

Results: TypeAlias = Value | list[Value] | None
Semantics: TypeAlias = Callable[["Machine", ir.Op], Results]


class Machine(ABC):
    """A subclass says how much of each loop to encode."""

    def __init__(self, world: World, is_target: bool = False) -> None:
        self.world = world
        self.is_target = is_target
        """Where MLIR allows several outcomes, a source may have any one, and a target must be right for all."""
        self.memory = Memory()
        self.trace = Trace()
        self.guard: Bool = True
        """The conditions of the enclosing branches and iterations."""
        self.running: Bool = True
        """Whether no assert has failed and the encoding has not been cut short."""
        self.callers: tuple[ir.Op, ...] = ()
        """The calls and parallel loops in progress."""
        self.point: Index | None = None
        """Where a payload is being run."""
        self.op: ir.Op
        self._values: dict[ir.Value, tuple[Value, int]] = {}

    @abstractmethod
    def semantics_of(self, op: ir.Op) -> Semantics: ...

    @abstractmethod
    def evaluate(self, nest: Nest) -> list[Elements]:
        """The outputs of a nest whose UB has been recorded, as `order.run_in_order` defines them."""

    @abstractmethod
    def repeat(self, loop: Counted | Conditional) -> list[Value]:
        """The results of a loop, as `order.count_through` and `order.repeat_while` define them."""

    @abstractmethod
    def iterations(self, counts: Shape, kind: Literal["loop", "reduction"]) -> list[range]:
        """Those to encode in each dimension of a loop nest. Any further ones must be recorded as a gap."""

    @abstractmethod
    def may_repeat(self, trips: int, is_static: bool) -> bool:
        """Whether to encode one more iteration of a loop whose length is not known beforehand."""

    @property
    def reached(self) -> Bool:
        return all_of(self.guard, self.running)

    @property
    def counts(self) -> Bool:
        """Whether what goes wrong here counts: the op is reached, and every unknown op before it has returned."""
        return all_of(self.reached, self.trace.has_returned)

    @property
    def is_in_thread(self) -> bool:
        return any(op.name in ir.PARALLEL_LOOPS for op in self.callers)

    # Running

    def run_block(self, block: ir.Block, arguments: Sequence[Value] = ()) -> list[Value]:
        """Run the one block of a region, and give its terminator's operands."""
        if len(block.parent.blocks) > len(block.parent.regions):
            raise ir.Unsupported(block.parent.location, f"{block.parent.name} has a region of several blocks")
        return [self.get(operand) for operand in self.run_to_terminator(block, arguments).operands]

    def run_to_terminator(self, block: ir.Block, arguments: Sequence[Value]) -> ir.Op:
        outer = getattr(self, "op", block.parent)
        for argument, value in zip(block.arguments, arguments, strict=True):
            self.bind(argument, value)
        *ops, terminator = block.ops
        if terminator.name not in ir.TERMINATORS and terminator.name not in ir.BRANCHES:
            raise ir.Unsupported(terminator.location, f"{terminator.name} at the end of a block is not supported")
        for op in ops:
            self.run_op(op)
        self.op = outer
        return terminator

    def run_op(self, op: ir.Op) -> None:
        self.op = op
        given = self.semantics_of(op)(self, op)
        values = given if isinstance(given, list) else [] if given is None else [given]
        for result, value in zip(op.results, values, strict=True):
            self.bind(result, value if isinstance(value, Scalar) else self._typed(value, result.shaped_type))

    def _typed(self, value: Shaped, type: ir.ShapedType) -> Shaped:
        for place in value.places:
            inexact = all_of(place.when, negate(place.cells.invertible))
            self.gap(inexact, "unsupported", "a slice of a reshape of a view with stride 0")
        if type.shape is None:
            return value
        if type.scales:
            fits = implies(value.valid, all_equal(value.shape, lanes := self.world.lanes(type)))
            self.gap(negate(fits), "unsupported", "its result does not scale as its type does")
            return replace(value, shape=lanes)
        has_shape = implies(value.valid, matches(type.shape, value.shape))
        self.require(has_shape, "the result has its static shape [result.shape]")
        return replace(value, shape=tuple(map(simplify, with_static(type.shape, value.shape))))

    @contextmanager
    def only_when(self, condition: Bool) -> Iterator[None]:
        outer, self.guard = self.guard, all_of(self.guard, condition)
        yield
        self.guard = outer

    @contextmanager
    def inside(self, op: ir.Op) -> Iterator[None]:
        outer, self.callers = self.callers, (*self.callers, op)
        yield
        self.callers = outer

    @contextmanager
    def allocation_scope(self) -> Iterator[None]:
        """Frees the `memref.alloca`s that are made inside."""
        depth = len(self.memory.stack)
        yield
        for buffer in self.memory.stack[depth:]:
            self.memory = self.memory.after_free(Place(self.reached, buffer, WHOLE))
        self.memory = replace(self.memory, stack=self.memory.stack[:depth])

    def fork(self, values: Mapping[ir.Value, Value], memory: Memory) -> Self:
        """A machine with a trace of its own, that knows only these values."""
        child = copy(self)
        child.memory, child.trace, child.guard, child.running, child._values = memory, Trace(), True, True, {}
        for name, value in values.items():
            child.bind(name, value)
        return child

    # Operands

    def bind(self, name: ir.Value, value: Value) -> None:
        self._values[name] = (value, len(self.memory.writes))

    def get(self, name: ir.Value) -> Value:
        """The value as it is now, for forwarding: it may be invalid."""
        value, born = self._values[name]
        return self.memory.clobber(value, born) if isinstance(value, Tensor) and value.places else value

    def get_as(self, kind: type[S], name: ir.Value) -> S:
        value = self.get(name)
        if not isinstance(value, kind):
            raise ir.Unsupported(self.op.location, f"{self.op.name} on {name.type}")
        return value

    def scalar(self, name: ir.Value) -> Scalar:
        value = self.get(name)
        if not isinstance(value, Scalar):
            raise ir.Unsupported(self.op.location, f"{self.op.name} on {name.type}")
        return value

    def tensor(self, name: ir.Value) -> Tensor:
        return self._usable(Tensor, name)

    def memref(self, name: ir.Value) -> Memref:
        return self._usable(Memref, name)

    def measured(self, kind: type[S], name: ir.Value) -> S:
        """A tensor or a view whose sizes are wanted. They are not in its buffer, which may have been freed."""
        value = self.get_as(kind, name)
        self.require(value.valid, "its operands are valid [operand.valid]")
        return replace(value, valid=True)

    def _usable(self, kind: type[S], name: ir.Value) -> S:
        """A tensor or a view to read or write."""
        value = self.measured(kind, name)
        self.require_live(value.places)
        return value

    def require_live(self, places: Sequence[Place]) -> None:
        self.require(self.memory.is_live(places), "the buffer has not been freed [buffer.live]")

    def observe(self, name: ir.Value) -> Observed:
        """Read a value of any type."""
        if ir.is_memref(name.type):
            return self.memory.observe(self.memref(name))
        return self.memory.observe(self.tensor(name) if isinstance(name.type, ir.ShapedType) else self.scalar(name))

    def defined(self, name: ir.Value) -> Term:
        """A scalar that steers the program, so that `undef` is UB."""
        scalar = self.scalar(name)
        self.require(scalar.defined, "its conditions, indices, sizes and bounds are defined [operand.defined]")
        return self.world.theory.constant(ir.element_type(name.type), 0) if scalar.defined is False else scalar.term

    def condition(self, name: ir.Value) -> Bool:
        return is_set(self.defined(name))

    def indices(self, extents: Sequence[ir.Extent]) -> Index:
        return tuple(extent if isinstance(extent, int) else as_int(self.defined(extent)) for extent in extents)

    def slice(self, op: ir.Op, container: Shape, piece: ir.Value) -> Strided:
        view = ir.Slice.of(op)
        offsets, sizes, strides = map(self.indices, (view.offsets, view.sizes, view.strides))
        return Strided(container, offsets, sizes, strides, view.kept_dims(piece.shaped_type))

    # Recording

    def require(self, condition: Bool, constraint: str) -> None:
        """It is UB to reach this op with the condition false. The sentence ends with its label, in brackets."""
        if (broken := all_of(self.counts, negate(condition))) is not False:
            self.trace.hazards.append(Hazard(broken, self.op, constraint))

    def presume(self, condition: Bool, assumption: str) -> None:
        """Leave out the inputs on which a source reaches this op with the condition false. A proof says so."""
        assert not self.is_target
        if (broken := all_of(self.counts, negate(condition))) is not False:
            self.world.assume(assumption)
            self.trace.hazards.append(Hazard(broken, self.op, assumption))

    def gap(self, condition: Bool, kind: GapKind, reason: str, runs: Bool = True, count: Int | None = None) -> None:
        if (when := all_of(self.counts, condition)) is not False:
            self.trace.gaps.append(Gap(when, self.op, kind, reason, all_of(self.counts, runs), count))
            if kind != "doubt":
                self.running = all_of(self.running, negate(when))

    def record(self, step: Step) -> None:
        self.gap(step.is_cut_short, "loop", "a loop in its body ran past the bound")
        self.require(negate(step.has_ub), "its body has no UB [body.no_ub]")

    def emit(
        self,
        key: Hashable,
        arguments: list[Observed],
        answers: list[Arbitrary],
        globals: Mapping[str, tuple[Tensor, Arbitrary]] | None = None,
    ) -> None:
        """An effect. With `globals` it is an unknown op, which may not return."""
        self.forbid_in_payload()
        trace, turn = self.trace, self.trace.effect_count
        effect = Effect(self.reached, self.op, key, turn, arguments, answers, self.is_in_thread)
        trace.effects.append(replace(effect, is_seen=trace.has_returned, globals=globals or {}))
        trace.effect_count = turn + ite(self.reached, 1, 0)
        if globals is not None:
            trace.has_returned = all_of(trace.has_returned, implies(self.reached, self.world.returns(turn)))

    def forbid_in_payload(self) -> None:
        if self.point is not None:
            raise ir.Unsupported(self.op.location, f"{self.op.name} inside the body of an elementwise op")

    # Writing

    def write(
        self,
        places: Sequence[Place],
        stores: Callable[[Index], Scalar],
        part: Embedding = WHOLE,
        reaches: Callable[[Index], Bool] = lambda _: True,
    ) -> None:
        """Write the indices that `reaches` accepts, of a part of a value with these places."""
        for place in places:
            self.forbid_in_payload()
            self.require(implies(place.when, place.buffer.writable), "the buffer is writable [buffer.writable]")
            self.forbid_twins(place)
            written = place if part is WHOLE else place.part(part)
            self.gap(negate(written.cells.invertible), "unsupported", "a write to a reshape of a view with stride 0")
            written = replace(written, when=all_of(self.reached, place.when))
            self.memory = self.memory.after(Write(written, stores, reaches))

    def forbid_twins(self, place: Place, made_by: str | None = None) -> None:
        for twin in self.memory.twins:
            if twin.buffer is place.buffer and made_by in (None, twin.op.name):
                reason = f"the {twin.op.name} at {twin.op.location} may have shared its buffer"
                self.gap(all_of(twin.when, place.when), "unsupported", reason)

    def update(
        self,
        destination: Tensor,
        equation: Callable[[Index], Scalar],
        part: Embedding = WHOLE,
        reaches: Callable[[Index], Bool] = lambda _: True,
    ) -> Tensor:
        """The result of a destination-style op that writes a part of its destination."""
        result = replace(Tensor.of(destination.shape, equation), places=destination.writable_places)
        self.write(result.places, lambda index: result.at(part.forward(index)), part, reaches)
        return result
