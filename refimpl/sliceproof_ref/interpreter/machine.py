"""The state of a run, and the loop that steps through a block."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from sliceproof_spec import ir

from . import floats
from .arrays import Array, Data, Mask, Shape
from .blame import Blame
from .elements import Elements
from .integers import outside, wrap
from .limits import Budget
from .memory import Memory, require_live
from .outcome import Allocation, Effect, Interference, Observed, Observer, Oracle
from .signals import Refusal, UndefinedBehaviour, running
from .values import Buffer, Invalid, Memref, Runtime, Tensor

T = TypeVar("T")
K = TypeVar("K", ir.Op, ir.Block)
_BRANCHING = ("func.func", "scf.execute_region")

Handler = Callable[["Machine", ir.Op], Runtime | Sequence[Runtime]]


@dataclass(frozen=True)
class Meaning:
    run: Handler
    lanewise: bool = False
    """On scalars, it can run for many points of a payload at once."""
    effect: bool = False
    """It does more than compute its results, which a payload may not."""


@dataclass(frozen=True)
class Steps:
    """A block, read once from MLIR's bindings."""

    arguments: list[ir.Value]
    ops: list[tuple[ir.Op, Meaning | None]]
    yielded: list[ir.Value]


class Machine:
    def __init__(
        self,
        meaning_of: Callable[[ir.Op], Meaning | None],
        oracle: Oracle | None,
        observe: Observer | None,
        interference: Mapping[int, Interference],
        budget: Budget,
        is_rule: bool,
        vscale: int = 1,
    ) -> None:
        self._meaning_of = meaning_of
        self.is_rule = is_rule
        self.vscale = vscale
        self.oracle = oracle
        self.observe = observe
        self.interference = interference
        self.blame = Blame()
        self.budget = budget
        self.memory = Memory(self.blame, self.budget)
        self.effects: list[Effect] = []
        self.loose: dict[ir.Op, None] = {}
        self.rounds: ir.Op | None = None
        self.has_summed_floats = False
        self.globals: dict[ir.Global, Memref] = {}
        self.overflows: dict[ir.Op, None] = {}
        self.frames: list[ir.Op] = []
        """The functions under way."""
        self.returned_by: ir.Op | None = None
        """The `func.return` that ran last."""
        self.stack: list[Buffer] = []
        self.allocations: list[Allocation] = []
        self.payload_points: list[Sequence[Data]] = []
        """For each payload under way, the coordinates of the points being run."""
        # Without recursion, one table serves all functions.
        self._values: dict[ir.Value, Runtime] = {}
        self._decoded: dict[tuple[object, object], Any] = {}

    def note_sum(self, op: ir.Op, type: ir.ScalarType, *numbers: Data) -> None:
        """Sums and products of floats are exact in any order while operands and results are small whole numbers."""
        self.has_summed_floats = True
        if self.rounds is None and not all(floats.are_small_and_whole(each, type) for each in numbers):
            self.rounds = op

    def decode(self, reader: Callable[[K], T], subject: K) -> T:
        """`reader(subject)`, once a run: the bindings are slow, but the module may be edited between runs."""
        key = reader, subject
        if key not in self._decoded:
            self._decoded[key] = reader(subject)
        decoded: T = self._decoded[key]
        return decoded

    def steps(self, block: ir.Block) -> Steps:
        *ops, terminator = block.ops
        if block.parent.name not in _BRANCHING and any(len(region) > 1 for region in block.parent.regions):
            raise Refusal("a region of several blocks is not supported")
        if terminator.name not in (*ir.TERMINATORS, *ir.BRANCHES):
            raise ir.Unsupported(terminator.location, f"{terminator.name}: this terminator is not supported")
        return Steps(block.arguments, [(op, self._meaning_of(op)) for op in ops], terminator.operands)

    def run(self, block: ir.Block, arguments: Iterable[Runtime] = ()) -> list[Runtime]:
        """Execute a block, and give what it yields."""
        steps = self.decode(self.steps, block)
        self.budget.spend(1)
        self.bind(steps.arguments, arguments)
        for op, meaning in steps.ops:
            with running(op):
                self.step(op, meaning)
        return [self._values[value] for value in steps.yielded]

    def step(self, op: ir.Op, meaning: Meaning | None) -> None:
        if meaning is None:
            raise Refusal("the interpreter does not support this op")
        if meaning.effect:
            self.require_no_payload()
        answer = meaning.run(self, op)
        results = [answer] if isinstance(answer, Runtime) else answer
        self.bind(op.results, results)
        self.budget.spend(1, sum(map(_element_count, results)))
        if self.observe and not self.payload_points:
            self.observe(op, [_contents(result) for result in results])

    def bind(self, values: Iterable[ir.Value], contents: Iterable[Runtime]) -> None:
        for value, content in zip(values, contents):
            if isinstance(content, Elements) != isinstance(value.type, ir.ScalarType):
                raise _unsupported_type(value)
            if isinstance(content, Tensor) and ir.is_scalable(value.type):
                _require_scaled(value, content.shape, self.vscale)
            self._values[value] = content

    def forget(self, payload: ir.Block) -> None:
        """Its arguments are views, which would keep all that was gathered for them alive."""
        for argument in self.decode(self.steps, payload).arguments:
            self._values.pop(argument, None)

    @contextmanager
    def allocation_scope(self, end: ir.Op) -> Iterator[None]:
        """The `memref.alloca`s that are made inside are freed by this terminator."""
        depth = len(self.stack)
        yield
        with running(end):
            while len(self.stack) > depth:
                self.memory.free(end, self.stack.pop())

    def as_index(self, op: ir.Op, numbers: Data, defined: Mask) -> Data:
        """Exact results of index arithmetic, wrapped around to 64 bits."""
        if numbers.dtype == object and (outside(numbers, 64, signed=True) & defined).any():
            self.overflows[op] = None
        return wrap(numbers, 64)

    @property
    def is_in_thread(self) -> bool:
        return bool(self.memory.trials or self.memory.hazards)

    def require_no_payload(self) -> None:
        if self.payload_points:
            raise Refusal("an effect inside a payload is not supported")

    def __getitem__(self, value: ir.Value) -> Runtime:
        """The value as it is, for forwarding."""
        return self._values[value]

    def viewed(self, value: ir.Value) -> Tensor:
        """A tensor that is not invalid, to take a view of. That is no access to its buffer."""
        if not isinstance(content := self._values[value], Tensor):
            raise _unsupported_type(value)
        return content

    def valid(self, value: ir.Value) -> Elements | Tensor | Memref:
        content = self._values[value]
        if isinstance(content, Invalid):
            raise UndefinedBehaviour(f"{value.name} is invalid: {content.reason}")
        return self.memory.read_tensor(content) if isinstance(content, Tensor) else content

    def _expect(self, kind: type[T], value: ir.Value) -> T:
        content = self.valid(value)
        if not isinstance(content, kind):
            raise _unsupported_type(value)
        return content

    def scalar(self, value: ir.Value) -> Elements:
        return self._expect(Elements, value)

    def tensor(self, value: ir.Value) -> Tensor:
        return self._expect(Tensor, value)

    def memref(self, value: ir.Value) -> Memref:
        view = self._expect(Memref, value)
        require_live(view.buffer)
        return view

    def measured(self, value: ir.Value) -> Tensor | Memref:
        """A value whose sizes are wanted. They are not in its buffer, which may have been freed."""
        content = self._values[value]
        if not isinstance(content, Tensor | Memref):
            self.valid(value)
            raise _unsupported_type(value)
        return content

    def shape(self, value: ir.Value) -> Shape:
        content = self.valid(value)
        if isinstance(content, Elements):
            raise _unsupported_type(value)
        return (self.memref(value) if isinstance(content, Memref) else content).shape

    def known(self, value: ir.Value, role: str) -> Data:
        """A scalar that must not be undef."""
        scalar = self.scalar(value)
        if np.count_nonzero(scalar.codes):
            raise UndefinedBehaviour(f"the {role} {value.name} is undef")
        return scalar.data

    def integers(self, extents: Iterable[ir.Extent], role: str) -> tuple[int, ...]:
        return tuple(item if isinstance(item, int) else int(self.known(item, role)) for item in extents)

    def undef(self, op: ir.Op, element: ir.ScalarType, shape: Shape) -> Elements:
        return Elements.undef(element, shape, self.blame.code(op))

    def write_destination(self, op: ir.Op, dest: Tensor, result: Elements, covered: Mask | None = None) -> Tensor:
        """The result of an op that writes the covered elements of a destination, by default all."""
        if dest.home is None or not dest.home.loan.writable:
            return Tensor(result)
        self.require_no_payload()
        where = np.ones(dest.shape, bool) if covered is None else covered
        self.memory.write_through(op, dest.home.loan, dest.home.cells[where], result[where])
        return Tensor(result, dest.home)

    def write_at(self, op: ir.Op, dest: Tensor, positions: Data, values: Elements) -> Tensor:
        """The result of an op that writes these row-major positions of a destination."""
        result = dest.updated(positions, values)
        if dest.home is None:
            return result
        covered = np.zeros(result.elements.data.size, bool)
        covered[positions] = True
        return self.write_destination(op, dest, result.elements, covered.reshape(dest.shape))

    def observed(self, value: ir.Value) -> Observed:
        """Read a value that leaves the program."""
        content = self.valid(value)
        if isinstance(content, Memref):
            return Observed(self.memory.load(content), self.blame, (content.buffer, content.cells))
        if isinstance(content, Elements):
            return Observed(content, self.blame)
        if home := content.home:
            return Observed(content.elements, self.blame, (home.loan.buffer, home.cells), home.loan)
        return Observed(content.elements, self.blame)


def _require_scaled(vector: ir.Value, shape: Shape, vscale: int) -> None:
    if shape != vector.shaped_type.sizes_at(vscale):
        raise Refusal(f"shape {list(shape)} does not fit {vector.type} at a vscale of {vscale}", ir.InputError)


def _unsupported_type(value: ir.Value) -> Refusal:
    return Refusal(f"{value.name} has type {value.type}, which is not supported here")


def _element_count(content: Runtime) -> int:
    if type(content) is Tensor:  # a deferred one has cost nothing yet
        content = content.elements
    return content.data.size if isinstance(content, Elements) else 0


def _contents(content: Runtime) -> Array | None:
    if isinstance(content, Memref):
        # The base of an empty buffer has rank 0, and yet no cell.
        return content.buffer.contents[content.cells].array if content.buffer.size or 0 in content.shape else None
    if isinstance(content, Invalid):
        return None
    return (content.elements if isinstance(content, Tensor) else content).array
