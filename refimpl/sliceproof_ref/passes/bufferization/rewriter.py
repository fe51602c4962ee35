"""Replaces the tensor ops of one function, each by its registered lowering."""

from collections.abc import Callable

from sliceproof_spec import ir

from ...oneshot import UnknownOp
from ...oneshot.interface import dialect_pattern
from .builder import Builder, Site
from .constants import Constants
from .plan import Plan

Lowering = Callable[["Rewriter", ir.Op, Builder], None]

LOWERINGS: dict[str, Lowering] = {}
"""By op name, or by `dialect.*` for the rest of a dialect."""

_REMOVED_IF_UNUSED = {
    *("arith.addi", "arith.constant", "bufferization.to_buffer", "memref.alloc", "memref.cast", "memref.dim"),
    *(
        "linalg.index",
        "memref.collapse_shape",
        "memref.expand_shape",
        "memref.get_global",
        "memref.reshape",
        "memref.subview",
    ),
}


def lowers(*op_names: str) -> Callable[[Lowering], Lowering]:
    def attach(lowering: Lowering) -> Lowering:
        LOWERINGS.update(dict.fromkeys(op_names, lowering))
        return lowering

    return attach


class Rewriter:
    """An op either keeps its place with new operands and types, or is replaced, and erased at the end."""

    def __init__(self, function: ir.Op, plan: Plan, constants: Constants) -> None:
        self.function = function
        self.plan = plan
        self.constants = constants
        self.analysis = plan.functions[function]
        self.types = plan.types[function]
        self.buffers: dict[ir.Value, ir.Value] = {}
        self.insertion_targets: dict[ir.Value, ir.Value] = {}
        """For each shared output of an `scf.forall`, the buffer that its insertions write."""
        self._created: dict[ir.Op, Site] = {}
        self._replaced: list[ir.Op] = []

    def run(self) -> dict[ir.Op, Site]:
        """Gives the new ops that remain."""
        for value in self.analysis.flow.values:
            if value in self.types.kept:
                self._borrow(value)
            elif self.analysis.flow.owner_model(value) is None:
                self.retype(value)
        for op, model in self.analysis.flow.models.items():
            builder = Builder(op, op, self._created)
            if isinstance(model, UnknownOp):
                self.lend_operands(op, builder)
            elif self.tensor_uses(op) or any(ir.is_tensor(result.type) for result in op.results):
                lowering = LOWERINGS.get(op.name) or LOWERINGS.get(dialect_pattern(op))
                if lowering is None:
                    raise ir.Unsupported(
                        op.location, f"{op.name} implements the interface, but has no lowering to buffers"
                    )
                lowering(self, op, builder)
        for op in reversed(self._replaced):
            ir.erase(op)
        for op in reversed(list(self._created)):
            if op.name in _REMOVED_IF_UNUSED and not op.result.uses:
                ir.erase(op)
                del self._created[op]
        return self._created

    def tensor_uses(self, op: ir.Op) -> list[ir.Use]:
        return [use for use in op.operand_uses if use in self.analysis.flow.aliases]

    def operand(self, use: ir.Use, builder: Builder) -> ir.Value:
        """What the op gets in place of the operand. Call it once, as it may build a copy."""
        if use not in self.analysis.flow.aliases:
            return use.value
        if use.value not in self.buffers:
            raise ir.Unsupported(use.op.location, f"{use.op.name} comes before the definition of {use.value.name}")
        buffer = self.buffers[use.value]
        if not self.types.is_reallocated(use):
            return buffer
        return builder.for_operand(use).reallocate(buffer, keep_contents=self.analysis.flow.needs_contents(use))

    def operands(self, op: ir.Op, builder: Builder) -> list[ir.Value]:
        return [self.operand(use, builder) for use in op.operand_uses]

    def replace(self, op: ir.Op, *results: ir.Value) -> None:
        for old, new in zip(op.results, results, strict=True):
            if ir.is_tensor(old.type):
                self.buffers[old] = new
            else:
                ir.replace_all_uses(old, new)
        self._replaced.append(op)

    def retype(self, value: ir.Value) -> None:
        """Make a tensor its own buffer."""
        if ir.is_tensor(value.type) and value not in self.types.kept:
            ir.set_type(value, self.types.of(value))
            self.buffers[value] = value

    def lend_operands(self, op: ir.Op, builder: Builder) -> None:
        """Give tensors to an op that is not bufferized. Without `writable`, it cannot change their buffers."""
        for use in self.tensor_uses(op):
            if use.value not in self.types.kept or not self.analysis.is_in_place(use):
                buffer = self.operand(use, builder)
                type = ir.ShapedType("tensor", buffer.shaped_type.shape, buffer.shaped_type.element)
                ir.set_operand(use, builder.op("bufferization.to_tensor", [buffer], [type]).result)

    def _borrow(self, tensor: ir.Value) -> None:
        builder = Builder(tensor.op or tensor.block.parent, tensor.op or tensor.block.ops[0], self._created)
        borrowed = builder.op("bufferization.to_buffer", [tensor], [self.types.of(tensor)], {"read_only": "unit"})
        if tensor.op:
            ir.move_after(borrowed, tensor.op)
        self.buffers[tensor] = borrowed.result
