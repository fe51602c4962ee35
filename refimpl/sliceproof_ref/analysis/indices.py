"""What is known of index values and tensor sizes without a solver. Index arithmetic is taken not to overflow."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from sliceproof_spec import ir

from .destinations import destination_of
from .linear import ONE, Linear


@dataclass(frozen=True)
class Size:
    """The size of one dimension of a ranked tensor or memref."""

    container: ir.Value
    dim: int


Quantity = int | ir.Value | Size

_ARITHMETIC: dict[str, Callable[[Linear, Linear], Linear | None]] = {
    "arith.addi": Linear.__add__,
    "arith.muli": Linear.times,
    "arith.subi": Linear.__sub__,
    "index.add": Linear.__add__,
    "index.mul": Linear.times,
    "index.sub": Linear.__sub__,
}


class IndexForms:
    """Linear forms of quantities. Two with the same form are equal wherever both are defined."""

    def __init__(self) -> None:
        self._forms: dict[Quantity, Linear] = {}
        self._nonlinear: dict[Hashable, Linear] = {}

    def of(self, quantity: Quantity) -> Linear:
        pending, opened = [quantity], set()
        while pending:
            current = pending[-1]
            if current in self._forms:
                pending.pop()
                continue
            inputs = _inputs(current)
            missing = [input for input in inputs if input not in self._forms]
            if not missing:
                self._forms[current] = self._combine(current, [self._forms[input] for input in inputs])
            elif current in opened:  # a graph region may define a value by itself
                self._forms[current] = Linear.unknown(current)
            else:
                opened.add(current)
                pending += missing
        return self._forms[quantity]

    def shape(self, container: ir.Value) -> list[Linear]:
        return [self.of(Size(container, dim)) for dim in range(len(container.shaped_type.dims))]

    def is_nonnegative(self, form: Linear) -> bool:
        """Whether that follows from sizes not being negative, and from the bounds of the loops around."""
        while bounded := [(name, factor, ends) for name, factor in form.terms if (ends := self.loop_range(name))]:
            # An inner loop's bounds may mention an outer loop's variable, so the innermost goes first.
            name, factor, (first, last) = max(bounded, key=lambda item: _depth(item[0]))
            form += ((first if factor > 0 else last) - Linear.unknown(name)).scaled(factor)
        return form.constant >= 0 and all(isinstance(name, Size) and factor > 0 for name, factor in form.terms)

    def forget_sizes(self, op: ir.Op) -> None:
        """Call when a tensor operand of the op has been replaced."""
        shaped = [result for result in op.results if ir.is_tensor(result.type)]
        if any(
            Size(value, dim) in self._forms for value in shaped for dim in range(len(value.shaped_type.shape or ()))
        ):
            self._forms.clear()

    def _combine(self, quantity: Quantity, inputs: Sequence[Linear]) -> Linear:
        if isinstance(quantity, int):
            return Linear(quantity)
        if not inputs:
            return Linear.unknown(quantity)
        if isinstance(quantity, Size) or quantity.op is None or not _is_computed(quantity.op):
            return inputs[0]
        op, form = quantity.op, None
        if op.name in _ARITHMETIC:
            form = _ARITHMETIC[op.name](*inputs)
        elif op.name == "affine.apply":
            form = _affine(op.attribute("map").results[0], inputs)
        # The same op on equal operands gives an equal result, even where that is not linear.
        key = (op.name, tuple(op.attribute_texts.items()), tuple(inputs))
        return form or self._nonlinear.setdefault(key, Linear.unknown(quantity))

    def loop_range(self, name: Hashable) -> tuple[Linear, Linear] | None:
        """The least and greatest value of an induction variable."""
        if not isinstance(name, ir.Value) or name.op is not None:
            return None
        ranges = loop_ranges(name.block.parent)
        if name.number >= len(ranges):
            return None
        lower, upper, step = map(self.of, ranges[name.number])
        span = (upper - lower).number
        if span is not None and step.number is not None and step.number > 0:
            return lower, lower + Linear((span - 1) // step.number * step.number)
        return lower, upper - ONE


def loop_ranges(op: ir.Op) -> list[tuple[ir.Extent, ir.Extent, ir.Extent]]:
    """Lower bound, upper bound and step of each induction variable, if the op is a loop over signed indices."""
    if op.name == "scf.forall":
        loop = ir.Forall.of(op)
        return list(zip(loop.lower, loop.upper, loop.steps))
    if op.name == "scf.for" and (view := ir.For.of(op)).counter.type == ir.INDEX and not view.is_unsigned:
        return [view.bounds]
    return []


def _depth(variable: Hashable) -> int:
    assert isinstance(variable, ir.Value)
    return len(list(ir.ancestors(variable.block.parent)))


def _is_computed(op: ir.Op) -> bool:
    return bool(op.operands) and len(op.results) == 1 and ir.is_pure(op)


def _inputs(quantity: Quantity) -> Sequence[Quantity]:
    """What the quantity is computed from, or else the one thing it equals, or else nothing."""
    if isinstance(quantity, Size):
        size = _origin(quantity)
        return [] if size is None else [size]
    if isinstance(quantity, int) or quantity.op is None or quantity.type != ir.INDEX:
        return []
    op = quantity.op
    if (number := ir.constant_integer(quantity)) is not None:
        return [number]
    if op.name in ("tensor.dim", "memref.dim"):
        container, dim = op.operands[0], ir.constant_integer(op.operands[1])
        rank = len(container.type.shape or ()) if isinstance(container.type, ir.ShapedType) else 0
        return [Size(container, dim)] if dim is not None and 0 <= dim < rank else []
    return op.operands if _is_computed(op) else []


def _origin(size: Size) -> Quantity | None:
    type, op = size.container.shaped_type, size.container.op
    if type.dims[size.dim] is not None or op is None:
        return type.dims[size.dim]
    if op.name in ("tensor.empty", "memref.alloc", "memref.alloca"):
        return ir.mixed(type.dims, op.operands)[size.dim]
    if op.name in ("tensor.extract_slice", "memref.subview"):
        slice = ir.Slice.of(op)
        return slice.sizes[slice.kept_dims(type)[size.dim]]
    if op.name in ("tensor.cast", "memref.cast", "bufferization.to_tensor"):
        source = op.operands[0]
        return Size(source, size.dim) if isinstance(source.type, ir.ShapedType) and source.type.shape else None
    destination = destination_of(size.container)
    return Size(destination.value, size.dim) if destination else None


def _affine(expr: ir.AffineExpr, inputs: Sequence[Linear]) -> Linear | None:
    if isinstance(expr, int):
        return Linear(expr)
    if isinstance(expr, ir.AffineInput):
        return inputs[expr.position]
    left, right = _affine(expr.left, inputs), _affine(expr.right, inputs)
    if left is None or right is None:
        return None
    return left + right if expr.operator == "+" else left.times(right) if expr.operator == "*" else None
