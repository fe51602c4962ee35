"""Questions about ops on scalable vectors."""

from collections.abc import Iterator, Sequence

from .affine import inputs_of
from .graph import Op, Value
from .symbols import reachable_ops
from .types import ShapedType, is_scalable

_LANE_BY_LANE = ("bitcast", "compressstore", "expandload", "gather", "maskedload", "maskedstore", "scatter")


def depends_on_vscale(op: Op) -> bool:
    return op.name == "vector.vscale" or any(is_scalable(value.type) for value in (*op.operands, *op.results))


def uses_vscale(*functions: Op) -> bool:
    arguments = (argument for function in functions for argument in function.body.arguments)
    ops = (op for function in functions for op in reachable_ops(function))
    return any(is_scalable(argument.type) for argument in arguments) or any(map(depends_on_vscale, ops))


def scales_alike(op: Op) -> bool:
    """Whether the dimensions that the op lines up are all fixed or all scalable. Verifiers often take `[4]` for `4`."""
    if not depends_on_vscale(op):
        return True
    if op.name == "vector.to_elements":  # it has a fixed number of results
        return False
    found = {(axis, size is None) for value, axes in _axes(op) for axis, size in zip(axes, _dims(value))}
    return len(found) == len(dict(found))


def _dims(value: Value) -> Sequence[int | None]:
    return value.type.dims if isinstance(value.type, ShapedType) and value.type.kind == "vector" else ()


def _axes(op: Op) -> Iterator[tuple[Value, Sequence[int]]]:
    """Vectors, each with a number for each dimension. Dimensions with one number line up."""
    values, name = (*op.operands, *op.results), op.name.removeprefix("vector.")
    whole = range(max(len(_dims(value)) for value in values)) if values else range(0)
    if name in _LANE_BY_LANE:
        yield from ((value, whole) for value in values)
    elif name in ("extract", "extract_strided_slice", "insert", "insert_strided_slice"):
        yield from ((value, whole[len(whole) - len(_dims(value)) :]) for value in values)
    elif name == "transpose":
        yield from zip(values, (whole, op.attribute("permutation")))
    elif name == "outerproduct":
        yield from zip(values, ((0,), (1,), whole, whole))
    elif name in ("multi_reduction", "scan"):
        reduced = op.attribute("reduction_dims", (op.attribute("reduction_dim"),))
        yield from zip(values, (whole, [dim for dim in whole if dim not in reduced]))
    elif name == "contract":
        maps = op.attribute("indexing_maps")
        yield from zip(values, ([dim for each in map.results for dim in inputs_of(each)] for map in maps))
