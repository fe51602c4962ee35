"""Encodes one op by itself, with a free value for each operand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional, Counted
from sliceproof_spec.model.machine import Machine, Semantics
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Buffer, Elements, Scalar, Value
from sliceproof_spec.model.world import World
from sliceproof_spec.ops import semantics_of
from sliceproof_spec.ops.shapes import cast_succeeds
from sliceproof_spec.ops.tensor import insertion
from sliceproof_spec.ops.unknown import unknown_effect, unsupported
from sliceproof_spec.smt.logic import Bool, Shape
from sliceproof_spec.smt.symbols import fresh_bool

from ..extensions.loading import Extensions
from ..kernel.unrolling import Unrolling

PARALLEL_INSERT = "tensor.parallel_insert_slice"
# These get their meaning from a symbol or from the ops around them, and not from their types.
_NEED_CONTEXT = ("func.call", "linalg.index", "memref.get_global", ir.UNREALIZED_CAST, *ir.BRANCHES)


class Meanings:
    """The semantics of every op, the user's among them, without a copy of the module."""

    def __init__(self, extensions: Extensions) -> None:
        self._definitions, self._plugged = extensions.definitions, extensions.plugged.encodings

    def __call__(self, op: ir.Op) -> Semantics:
        if op.name == PARALLEL_INSERT:
            return _parallel_insert
        return self._as_defined if self.is_defined(op) else self._plugged.get(op.name) or semantics_of(op)

    def is_defined(self, op: ir.Op) -> bool:
        """By `--ops`."""
        return op.name in self._definitions.by_name

    def is_plugged(self, op: ir.Op) -> bool:
        return op.name in self._plugged

    def stands_alone(self, op: ir.Op) -> bool:
        """Whether it has a meaning by itself."""
        if op.name in _NEED_CONTEXT or any(len(region) > 1 for region in op.regions):
            return False
        return self(op) not in (unsupported, unknown_effect)

    def _as_defined(self, m: Machine, op: ir.Op) -> list[Value]:
        definition = self._definitions.definition_of(op)
        if op in m.callers:
            raise ir.InputError(definition.location, f"the definition of {op.name} leads back to itself")
        with m.inside(op):
            values = m.run_block(definition.body, list(map(m.get, op.operands)))
        return [
            value if isinstance(value, Scalar) else replace(value, valid=cast_succeeds(value, result.shaped_type))
            for value, result in zip(values, op.results)
        ]


def _parallel_insert(m: Machine, op: ir.Op) -> None:
    insertion(m, op)


class Isolated(Unrolling):
    """Whatever it has not computed is free: operands, captured values, and what the op's regions give.

    The ops in those regions are not run, so it allows all that any real run of the op does.
    """

    def __init__(self, op: ir.Op, meanings: Meanings) -> None:
        super().__init__(World(Theory()), meanings)
        self.op = self._subject = op
        self._skips_loops = not meanings.is_defined(op)
        self.is_proper: dict[ir.Value, Bool] = {}
        """For each free value, whether it is valid, or defined if it is a scalar."""
        self.required: dict[str, None] = {}
        """The sentence of each constraint that was met, even if it plainly holds."""
        self._free: dict[ir.Value, Value] = {}

    def require(self, condition: Bool, constraint: str) -> None:
        self.required[constraint] = None
        super().require(condition, constraint)

    def get(self, name: ir.Value) -> Value:
        if name not in self._values:
            if name not in self._free:
                self.is_proper[name] = fresh_bool("proper")
                self._free[name] = self._anything(name.type, self.is_proper[name])
            self.bind(name, self._free[name])
        return super().get(name)

    def run_to_terminator(self, block: ir.Block, arguments: Sequence[Value]) -> ir.Op:
        return block.terminator if block.parent is self._subject else super().run_to_terminator(block, arguments)

    def repeat(self, loop: Counted | Conditional) -> list[Value]:
        if not self._skips_loops:
            return super().repeat(loop)
        return [self._anything(result.type, fresh_bool("proper")) for result in self._subject.results]

    def evaluate(self, nest: Nest) -> list[Elements]:
        if not self._skips_loops:
            return super().evaluate(nest)
        return [self.world.arbitrary("output", each.element, each.init.shape).tensor.elements for each in nest.outputs]

    def iterations(self, counts: Shape, kind: Literal["loop", "reduction"]) -> list[range]:
        return [range(0) for _ in counts] if self._skips_loops else super().iterations(counts, kind)

    def _anything(self, type: ir.Type, is_proper: Bool) -> Value:
        if ir.is_unranked(type):
            raise ir.Unsupported(self.op.location, f"{self.op.name} on {type}, which may have any rank")
        shape = self.world.shape(type, "size")
        is_scalar = not isinstance(type, ir.ShapedType)
        tensor = self.world.arbitrary("operand", ir.element_type(type), shape, defined=is_scalar).tensor
        if not isinstance(type, ir.ShapedType):
            return tensor.at(()).only_if(is_proper)
        if type.kind != "memref":
            return replace(tensor, valid=is_proper)
        return replace(self.world.whole_view(Buffer("operand", shape, tensor.elements), type), valid=is_proper)
