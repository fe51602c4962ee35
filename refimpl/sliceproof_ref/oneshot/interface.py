"""What an op claims about the buffers of its tensors, and the registry that attaches those claims to it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from sliceproof_spec import ir

from ..analysis.destinations import destinations


class Relation(Enum):
    """How an alias lies in the buffer of an operand that is in place."""

    EQUIVALENT = auto()
    """The same cells at the same indices."""
    RESHAPED = auto()
    """The same cells in the same row-major order."""
    SUBSET = auto()
    """The part that the op's subset model names."""
    UNKNOWN = auto()


@dataclass(frozen=True)
class Alias:
    value: ir.Value
    relation: Relation = Relation.EQUIVALENT


class BufferizableOp:
    """The claims of one op. A `use` is one of its tensor operands; a `value` is a result or an argument of its blocks.

    The defaults describe an op that reads its operands and allocates its results.
    """

    def __init__(self, op: ir.Op) -> None:
        self.op = op

    @classmethod
    def applies_to(cls, op: ir.Op) -> bool:
        """False for a form of the op that the model does not cover."""
        return True

    def reads(self, use: ir.Use) -> bool:
        """Whether the operand's elements may matter, other than by being handed unchanged to an alias."""
        return True

    def writes(self, use: ir.Use) -> bool:
        """Whether the op may change the operand's buffer."""
        return False

    def writes_all(self, use: ir.Use) -> bool:
        """Whether it stores to every element of the operand."""
        return False

    def aliases(self, use: ir.Use) -> list[Alias]:
        """The values that may be in the operand's buffer, if the operand is in place."""
        return []

    def is_elementwise(self, read: ir.Use, write: ir.Use) -> bool:
        """Whether each index of `read` is read only by the step that writes the same index of `write`."""
        return False

    def must_be_in_place(self, use: ir.Use) -> bool:
        """Whether a copy of the operand would defeat the op's purpose."""
        return False

    def requires_valid(self, use: ir.Use) -> bool:
        """Whether the op has UB if the operand is invalid."""
        return True

    def escapes(self, use: ir.Use) -> bool:
        """Whether the reads and writes may also happen at any later time, through a memref."""
        return False

    def overwriting_insertions(self, use: ir.Use) -> list[ir.Op]:
        """Subset insertions that replace all of their subset of the operand, so that it is not read there."""
        return []

    def may_repeat_cells(self, use: ir.Use) -> bool:
        """Whether two indices of an alias may be one cell of the operand."""
        return False

    def defines(self, value: ir.Value) -> bool:
        """False if the value's elements are `undef`, or are only handed on from operands that it is an alias of."""
        return True

    def is_writable(self, value: ir.Value) -> bool:
        """False if the value's buffer must never be written, whatever it is an alias of."""
        return True

    def repeats_regions(self) -> bool:
        """Whether a block may run more than once. If not, at most one of the regions runs."""
        return True

    def runs_in_parallel(self) -> bool:
        """Whether runs of a block may interleave."""
        return True


class ForwardingOp(BufferizableOp):
    """An op that only hands its operands on. By default, to its one result."""

    def reads(self, use: ir.Use) -> bool:
        return False

    def aliases(self, use: ir.Use) -> list[Alias]:
        return [Alias(self.op.result)]

    def requires_valid(self, use: ir.Use) -> bool:
        return False

    def defines(self, value: ir.Value) -> bool:
        return False

    def repeats_regions(self) -> bool:
        return False

    def runs_in_parallel(self) -> bool:
        return False


class DestinationStyleOp(BufferizableOp):
    """An op that computes each result in the buffer of a destination operand."""

    def __init__(self, op: ir.Op) -> None:
        super().__init__(op)
        self.destinations = destinations(op)

    def reads(self, use: ir.Use) -> bool:
        return not self.writes_all(use)

    def writes(self, use: ir.Use) -> bool:
        return use in self.destinations

    def aliases(self, use: ir.Use) -> list[Alias]:
        return [Alias(self.destinations[use])] if use in self.destinations else []


class UnknownOp(BufferizableOp):
    """An op without a model keeps its tensors. They are lent to it read-only, and it may hand them on."""

    def aliases(self, use: ir.Use) -> list[Alias]:
        values = [*self.op.results, *(argument for block in self.op.blocks for argument in block.arguments)]
        if self._is_terminator():
            owner = self.op.block.parent
            blocks = owner.blocks[1:] if owner.attribute("function_type") else owner.blocks
            values += [*owner.results, *(argument for block in blocks for argument in block.arguments)]
        return [Alias(value, Relation.UNKNOWN) for value in values if ir.is_tensor(value.type)]

    def requires_valid(self, use: ir.Use) -> bool:
        return not self.op.blocks and not self._is_terminator() and self.op.name != "func.call"

    def is_writable(self, value: ir.Value) -> bool:
        return False

    def _is_terminator(self) -> bool:
        return self.op is self.op.block.terminator


Model = TypeVar("Model", bound=type[BufferizableOp])

MODELS: dict[str, type[BufferizableOp]] = {}
"""By op name, or by `dialect.*` for the rest of a dialect."""


def register(*op_names: str) -> Callable[[Model], Model]:
    """A class decorator that makes the class the model of these ops."""

    def attach(model: Model) -> Model:
        MODELS.update(dict.fromkeys(op_names, model))
        return model

    return attach


def dialect_pattern(op: ir.Op) -> str:
    return f"{op.name.partition('.')[0]}.*"


def bufferizable_op(op: ir.Op) -> BufferizableOp:
    """The op seen through its model."""
    model = MODELS.get(op.name) or MODELS.get(dialect_pattern(op))
    return model(op) if model and model.applies_to(op) else UnknownOp(op)
