"""What it takes to say in Python what an op of your own means. For its subset interfaces, see `sliceproof.subsets`."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import z3
from numpy.typing import ArrayLike

from sliceproof_ref import interpreter as concrete
from sliceproof_ref.interpreter import integers, registry, values
from sliceproof_ref.interpreter.arrays import dtype_of, has_shape
from sliceproof_ref.interpreter.elements import Elements
from sliceproof_ref.interpreter.machine import Machine as ConcreteMachine
from sliceproof_ref.interpreter.machine import Meaning
from sliceproof_ref.interpreter.signals import UndefinedBehaviour
from sliceproof_spec import ir, ops
from sliceproof_spec.ir import Op, Value
from sliceproof_spec.model import values as symbolic
from sliceproof_spec.model.machine import Machine
from sliceproof_spec.smt import logic

from .extensions.loading import being_loaded
from .passes.user_code import blamed_on

__all__ = ["Encoder", "Interpreter", "Op", "Symbolic", "Value", "define"]

_SAME_SHAPE = "what it writes has the destination's shape"


@dataclass
class _Answers:
    """What an element function is told of operands. It runs lazily, when memory and loops have moved on."""

    given: dict[tuple[str, Value], Any] = field(default_factory=dict)
    is_complete: bool = False


_answers: ContextVar[_Answers | None] = ContextVar("answers", default=None)
"""Set while an element function runs. It cannot be passed, as a plugin makes a `Symbolic` without the `Encoder`."""


def _answer(method: str, operand: Value, ask: Callable[[], Any]) -> Any:
    answers = _answers.get() or _Answers()
    if (method, operand) not in answers.given:
        if answers.is_complete:
            raise RuntimeError(f"an element function must {method} the same operands at every index")
        answers.given[method, operand] = ask()
    return answers.given[method, operand]


def _forbid_in_element_function(method: str) -> None:
    if _answers.get():
        raise RuntimeError(f"an element function cannot call {method}")


class Symbolic:
    """The contents of a tensor, memref or scalar, for all inputs at once.

    Sizes and indices are Python integers or Z3 integers, and conditions are Python's or Z3's. An element is opaque:
    it comes from `at`, `Encoder.choose` or `Encoder.undef`.
    """

    def __init__(self, shape: Sequence[Any], element_at: Callable[..., Any]) -> None:
        """`element_at` takes one index for each dimension. It sees operands as they are now, and has no effects."""
        outer = _answers.get()
        answers = outer or _Answers()

        def equation(index: logic.Index) -> symbolic.Scalar:
            token = _answers.set(answers)
            try:
                with blamed_on(element_at):
                    if not isinstance(element := element_at(*index), symbolic.Scalar):
                        raise TypeError(f"an element must come from at, choose or undef, but this is {element!r}")
                    return element
            finally:
                _answers.reset(token)

        self._tensor = symbolic.Tensor.of(shape, equation)
        if outer is None:
            self._tensor.at(tuple(z3.FreshInt() for _ in shape))
            answers.is_complete = True

    @classmethod
    def _of(cls, tensor: symbolic.Tensor) -> "Symbolic":
        wrapped = cls.__new__(cls)
        wrapped._tensor = tensor
        return wrapped

    @property
    def shape(self) -> tuple[Any, ...]:
        """Empty for a scalar."""
        return self._tensor.shape

    def at(self, *index: Any) -> Any:
        """The element there. Outside the shape it means nothing, so `require` that the op stays inside."""
        if len(index) != len(self.shape):
            raise IndexError(f"{len(index)} indices for rank {len(self.shape)}")
        return self._tensor.at(index)


class Encoder:
    """The state of a proof, at one execution of the op."""

    undef: Any = symbolic.UNDEF
    """The element that is not defined."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def read(self, operand: Value) -> Symbolic:
        """What the operand holds now."""
        seen = _answer("read", operand, lambda: self._machine.observe(operand).tensor)
        return Symbolic._of(symbolic.Tensor(seen.shape, seen.elements))

    def index(self, operand: Value) -> Any:
        """An operand of type `index`, as a number. It is UB if that is `undef`."""
        return _answer("index", operand, lambda: self._machine.defined(_of_type_index(operand)))

    def write(self, destination: Value, contents: Symbolic) -> Symbolic | None:
        """Overwrite all of a memref; or of a tensor, which gives the updated one. It is UB if the shapes differ."""
        _forbid_in_element_function("write")
        old, new = self._machine.observe(destination), contents._tensor
        _check_rank(len(new.shape), len(old.tensor.shape))
        self.require(logic.all_equal(old.tensor.shape, new.shape), f"{_SAME_SHAPE} [copy.shape]")
        if old.view is None:
            return Symbolic._of(self._machine.update(old.tensor, new.at))
        self._machine.write(old.places, new.at)
        return None

    def require(self, condition: Any, constraint: str) -> None:
        """It is UB to run the op unless the condition holds. The sentence may end with a label, as `[acme.fits]`."""
        _forbid_in_element_function("require")
        self._machine.require(condition, constraint)

    def choose(self, condition: Any, then: Any, otherwise: Any) -> Any:
        """One of two elements."""
        return symbolic.pick(condition, then, otherwise)


class Interpreter:
    """The state of a concrete run, at one execution of the op. Its methods mirror those of `Encoder`.

    Contents are NumPy masked arrays, in which a masked element is `undef`. Integers are sign-extended to `int64`.
    """

    def __init__(self, machine: ConcreteMachine, op: Op) -> None:
        self._machine, self._op = machine, op
        self._updated: list[tuple[object, values.Tensor]] = []

    def read(self, operand: Value) -> Any:
        """A copy of what the operand holds now."""
        array = self._machine.observed(operand).array
        return np.ma.masked_array(array.data, ~array.defined)

    def index(self, operand: Value) -> int:
        """An operand of type `index`. It is UB if that is `undef`."""
        return self._machine.integers([_of_type_index(operand)], "index")[0]

    def write(self, destination: Value, contents: ArrayLike) -> Any:
        """Overwrite all of a memref; or of a tensor, which gives the updated one. It is UB if the shapes differ."""
        machine, elements = self._machine, self._elements(contents, destination)
        _check_rank(len(elements.shape), len(machine.shape(destination)))
        self.require(elements.shape == machine.shape(destination), _SAME_SHAPE)
        if ir.is_memref(destination.type):
            machine.require_no_payload()
            machine.memory.store(self._op, machine.memref(destination), elements)
            return None
        updated: Any = np.ma.array(contents, copy=True)
        self._updated.append((updated, machine.write_destination(self._op, machine.tensor(destination), elements)))
        return updated

    def require(self, condition: bool, constraint: str) -> None:
        """It is UB to run the op unless the condition holds."""
        if not condition:
            raise UndefinedBehaviour(f"it requires that {constraint}")

    def _elements(self, contents: Any, value: Value) -> Elements:
        element = ir.element_type(value.type)
        data = np.array(np.ma.getdata(contents), dtype_of(element))
        data = integers.wrap(data.reshape(-1), element.width).reshape(data.shape) if element.kind == "integer" else data
        array = concrete.Array(element, data, ~np.ma.getmaskarray(contents))
        return Elements.of(array, self._machine.blame.code(self._op))

    def _result(self, contents: Any, result: Value) -> values.Runtime:
        elements = self._elements(contents, result)
        _check_result(result, len(elements.shape))
        self.require(has_shape(result.type, elements.shape), "the result has its static shape")
        if isinstance(result.type, ir.ScalarType):
            return elements
        return next((tensor for given, tensor in self._updated if given is contents), values.Tensor(elements))


def define(
    name: str,
    *,
    encode: Callable[[Encoder, Op], Any],
    interpret: Callable[[Interpreter, Op], Any],
    examples: str | Path | None = None,
) -> None:
    """Give an op its meaning twice: `encode` is for proofs, and `interpret` replays their counterexamples.

    Each returns the contents of the op's result, a list for several, or `None` for none. A result is a tensor, vector
    or scalar. It shares no buffer with an operand, unless it is what `write` gave.

    `examples` is an MLIR file that uses the op, for `counterexamples` to start from. A relative path starts at the
    plugin's folder.
    """
    plugged = being_loaded.get() or ir.Plugged(ops.SEMANTICS, registry.MEANINGS)
    if name in ops.SEMANTICS or name in plugged.encodings:
        raise ValueError(f"{name} has a meaning already")

    def encoding(machine: Machine, op: Op) -> list[symbolic.Value]:
        with blamed_on(encode):
            given = _listed(encode(Encoder(machine), op), op)
            return [_symbolic_result(machine, contents, result) for contents, result in zip(given, op.results)]

    def interpretation(machine: ConcreteMachine, op: Op) -> list[values.Runtime]:
        with blamed_on(interpret):
            state = Interpreter(machine, op)
            return list(map(state._result, _listed(interpret(state, op), op), op.results))

    plugged.encodings[name] = encoding
    plugged.interpretations[name] = Meaning(interpretation)
    if examples is not None:
        plugged.examples[name] = Path(examples)


def _listed(given: Any, op: Op) -> list[Any]:
    if op.regions or any(ir.is_memref(result.type) for result in op.results):
        raise ir.Unsupported(op.location, f"a plugin cannot define {op.name} with regions, or returning a memref")
    listed = given if isinstance(given, list) else [] if given is None else [given]
    if len(listed) != len(op.results):
        raise ValueError(f"{op.name} has {len(op.results)} results, but this gives {len(listed)}")
    return listed


def _symbolic_result(machine: Machine, contents: Symbolic, result: Value) -> symbolic.Value:
    if not isinstance(contents, Symbolic):
        raise TypeError(f"a result must be a Symbolic, but this is {contents!r}")
    _check_result(result, len(contents.shape))
    machine.require(logic.nonnegative(contents.shape), "no size is negative")
    return contents.at() if isinstance(result.type, ir.ScalarType) else contents._tensor


def _check_result(result: Value, rank: int) -> None:
    if not ir.is_unranked(result.type):
        _check_rank(rank, len(result.type.dims) if isinstance(result.type, ir.ShapedType) else 0)


def _check_rank(given: int, wanted: int) -> None:
    if given != wanted:
        raise ValueError(f"contents of rank {given}, where the op has rank {wanted}")


def _of_type_index(operand: Value) -> Value:
    if operand.type != ir.INDEX:
        raise TypeError(f"{operand.name} has the type {operand.type}, not index")
    return operand
