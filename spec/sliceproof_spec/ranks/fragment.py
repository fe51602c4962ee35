"""The rules for which some number of dimensions is known to be enough."""

from itertools import combinations

from .. import ir
from ..ops import SEMANTICS
from ..ops.rules import producer_of
from .forms import is_arithmetic, loops_of
from .groups import Groups

_MOST_THREADS = 4
_IN_PLACE = (
    *("tensor.empty", "tensor.splat", "tensor.cast", "tensor.dim", "tensor.extract", "tensor.insert"),
    *("memref.dim", "memref.copy", "memref.load", "memref.store", "linalg.fill", "linalg.copy"),
    *("scf.if", "cf.assert", "func.call", "bufferization.to_tensor", "bufferization.materialize_in_destination"),
)
"""With arithmetic, the ops that move no element to another position."""


def has_buffers(groups: Groups) -> bool:
    return any(ir.is_memref(value.type) for value in groups.values)


def require_in_fragment(groups: Groups) -> None:
    with_buffers = has_buffers(groups)
    memrefs = (argument for argument in groups.functions[0].body.arguments if ir.is_memref(argument.type))
    for first, second in combinations(memrefs, 2):
        # They may be one view whenever their shapes agree, which would relate dimensions of different groups.
        is_mixed = groups.of_shape(first) != groups.of_shape(second) and any(map(groups.has_group, (first, second)))
        if is_mixed and first.shaped_type.element == second.shaped_type.element:
            names = f"{first.name} and {second.name}"
            raise ir.Unsupported(groups.functions[0].location, f"{names} may be one buffer, but have different groups")
    for op in (op for op in groups.ops if op.name not in (*ir.TERMINATORS, "tensor.parallel_insert_slice")):
        moves = with_buffers and not (op.name in _IN_PLACE or is_arithmetic(op))
        if cause := _obstacle(groups, op) or (moves and "may move elements, in a rule with buffers"):
            raise ir.Unsupported(op.location, f"{op.name} {cause}")


def _obstacle(groups: Groups, op: ir.Op) -> str | None:
    view = ir.Structured.of(op)
    has_meaning = (op.name in SEMANTICS or view) and op.name not in (
        "tensor.gather",
        "tensor.scatter",
        *ir.WINOGRAD_OPS,
    )
    if not has_meaning or (op.name == "func.call" and not producer_of(op)):
        return "is not known to treat all dimensions alike"
    if any(ir.Structured.of(outer) or outer.name == "tensor.pad" for outer in ir.ancestors(op.block.parent)):
        return None if ir.is_pure(op) or op.name == "linalg.index" else "may have UB at any element, or read any"
    if is_arithmetic(op) and ir.divides_integers(op) and any(map(groups.has_group, op.operands)):
        return "may have UB at any element"
    if view:
        loops = [ir.AffineInput(loop[1]) for loop in loops_of(op) if groups.of_axis(loop) is not None]
        mixes = any(map.results.count(loop) != 1 for map in view.maps[len(view.inputs) :] for loop in loops)
        return "reduces over a group of dimensions, or repeats one" if mixes else None
    if op.name == "scf.forall":
        return None if thread_count(op) else f"does not have one insertion and 1 to {_MOST_THREADS} static threads"
    if op.blocks and op.name not in ("scf.if", "tensor.pad"):
        return "has a body that may run any number of times, or under a mask"
    return None if op.name in _IN_PLACE or ir.is_effect_free(op) else "has an effect"


def thread_count(op: ir.Op) -> int:
    """Of an `scf.forall`; 0 if it is outside the fragment."""
    view, count = ir.Forall.of(op), 1
    for bounds in zip(view.lower, view.upper, view.steps):
        lower, upper, step = map(ir.constant_integer, bounds)
        count *= 0 if lower is None or upper is None or not step or step < 0 else max(-((lower - upper) // step), 0)
    names = [insertion.name for insertion in view.insertions]
    return (
        count if count <= _MOST_THREADS and names == ["tensor.parallel_insert_slice"] and len(view.outputs) == 1 else 0
    )
