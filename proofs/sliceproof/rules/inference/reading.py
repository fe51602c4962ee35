"""Names the numbers and shapes of both functions in terms of what the end of `@src` can see."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce

from sliceproof_ref.analysis.destinations import destination_of
from sliceproof_spec import ir

from ..rule import Rule
from .expressions import Dim, Expression, calculate, positive

Numbers = tuple[Expression, ...]

_TOTAL = {
    **{f"arith.{op}": op for op in ("addi", "subi", "muli", "minsi", "maxsi")},
    **{"index.add": "addi", "index.sub": "subi", "index.mul": "muli", "index.mins": "minsi", "index.maxs": "maxsi"},
}
DIVISIONS = {
    **{f"arith.{op}si": f"{op}si" for op in ("div", "rem", "ceildiv", "floordiv")},
    **{f"index.{op}s": f"{op}si" for op in ("div", "rem", "ceildiv", "floordiv")},
    **{f"arith.{op}ui": f"{op}si" for op in ("div", "rem", "ceildiv")},
    **{f"index.{op}u": f"{op}si" for op in ("div", "rem", "ceildiv")},
}
"""Each with the signed op that agrees with it on positive numbers."""
AFFINE = {"affine.apply": "addi", "affine.min": "minsi", "affine.max": "maxsi"}
"""Each with the op that joins the results of its map."""
_AFFINE_OPERATORS = {"+": "addi", "*": "muli", "floordiv": "floordivsi", "ceildiv": "ceildivsi"}


def _all(found: Iterable[Expression | None]) -> Numbers | None:
    listed = list(found)
    return None if None in listed else tuple(each for each in listed if each is not None)


class Reader:
    """Each method gives `None` for what cannot be named."""

    def __init__(self, rule: Rule) -> None:
        self._source, self._target = rule.pair.source.body, rule.pair.target.body

    def name(self, value: ir.Value) -> str | None:
        if value.op is None and value.block is self._target:
            return self._source.arguments[value.number].name
        return value.name if value.block is self._source else None

    def number(self, extent: ir.Extent) -> Expression | None:
        if isinstance(extent, int):
            return extent
        if extent.type != ir.INDEX:
            return None
        computed = self._computed(extent.op) if extent.op else None
        return self.name(extent) if computed is None else computed

    def numbers(self, extents: Sequence[ir.Extent]) -> Numbers | None:
        return _all(map(self.number, extents))

    def _computed(self, op: ir.Op) -> Expression | None:
        if op.name.endswith(".constant"):
            return ir.constant_integer(op.result)
        if op.name == "tensor.dim" and (dim := ir.constant_integer(op.operands[1])) is not None:
            shape = self.shape(op.operands[0])
            return shape[dim] if shape and 0 <= dim < len(shape) else None
        if op.name not in (*_TOTAL, *DIVISIONS, *AFFINE) or (operands := self.numbers(op.operands)) is None:
            return None
        if op.name in AFFINE:
            results = [affine(result, operands) for result in op.attribute("map").results]
            return reduce(partial(calculate, AFFINE[op.name]), results)
        if op.name in _TOTAL:
            return calculate(_TOTAL[op.name], *operands)
        # What the source computes has a name, which is right for negative numbers too.
        return None if op.block is self._source else calculate(DIVISIONS[op.name], operands[0], positive(operands[1]))

    def shape(self, tensor: ir.Value) -> Numbers | None:
        type = tensor.type
        if not isinstance(type, ir.ShapedType) or type.shape is None:
            return None
        if None not in type.shape:
            return _all(type.shape)
        if type.kind != "tensor":
            return None
        found = self._derived_shape(tensor)
        if found is None and (name := self.name(tensor)):
            found = tuple(Dim(name, str(type), dim) for dim in range(len(type.shape)))
        return found and tuple(dynamic if size is None else size for size, dynamic in zip(type.shape, found))

    def _derived_shape(self, tensor: ir.Value) -> Numbers | None:
        owner = tensor.op or tensor.block.parent
        if owner.name in ("scf.for", "scf.forall"):  # counted from the end, carried values line up with their inits
            values = owner.results if tensor.op else tensor.block.arguments
            return self.shape(owner.operands[tensor.number - len(values)])
        if init := destination_of(tensor):
            return self.shape(init.value)
        match owner.name:
            case "tensor.empty" | "tensor.generate" | "tensor.splat":
                sizes = owner.operands[1:] if owner.name == "tensor.splat" else owner.operands
                return self.numbers(ir.mixed(tensor.shaped_type.dims, sizes))
            case "tensor.extract_slice":
                slice = ir.Slice.of(owner)
                return self.numbers([slice.sizes[dim] for dim in slice.kept_dims(tensor.shaped_type)])
            case "tensor.expand_shape":
                return self.numbers(ir.expanded_shape(owner))
            case "tensor.cast":
                return self.shape(owner.operands[0])
            case "tensor.collapse_shape" if inner := self.shape(owner.operands[0]):
                groups = owner.attribute("reassociation")
                return tuple(reduce(partial(calculate, "muli"), (inner[dim] for dim in group)) for group in groups)
            case "tensor.pad" if inner := self.shape(owner.operands[0]):
                low, high = map(self.numbers, ir.padding(owner))
                return tuple(map(_total, zip(low, inner, high))) if low and high else None
            case "tensor.concat" if len(parts := list(filter(None, map(self.shape, owner.operands)))) == len(
                owner.operands
            ):
                axis = owner.attribute("dim")
                return tuple(_total(sizes) if dim == axis else sizes[0] for dim, sizes in enumerate(zip(*parts)))
        return None


def _total(numbers: Iterable[Expression]) -> Expression:
    return reduce(partial(calculate, "addi"), numbers)


def affine(expr: ir.AffineExpr, operands: Numbers) -> Expression:
    if isinstance(expr, int):
        return expr
    if isinstance(expr, ir.AffineInput):
        return operands[expr.position]
    left, right = affine(expr.left, operands), affine(expr.right, operands)
    if expr.operator == "mod":
        return calculate("subi", left, calculate("muli", calculate("floordivsi", left, positive(right)), right))
    return calculate(_AFFINE_OPERATORS[expr.operator], left, right if expr.operator in "+*" else positive(right))
