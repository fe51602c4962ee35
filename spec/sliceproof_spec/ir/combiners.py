"""The ops by which an atomic update, or the reduction of a parallel loop, combines two scalars."""

from .graph import Block, Op
from .views import flags

_KINDS = (
    *("add", "add", "and", "assign", "maximumf", "maxnumf", "maxsi", "maxui"),
    *("minimumf", "minnumf", "minsi", "minui", "mul", "mul", "or", "xor"),
)
"""MLIR's `AtomicRMWKind`, by number."""
_KIND_OF_OP = {
    **{f"arith.{kind}i": kind for kind in ("add", "mul", "and", "or", "xor")},
    **{f"arith.{kind}": kind for kind in ("maxsi", "maxui", "minsi", "minui")},
    "arith.addf": "add",
}


def atomic_kind(op: Op) -> str:
    """That of a `memref.atomic_rmw`: `assign`, or a kind as the `vector` dialect names it."""
    return _KINDS[int(op.attribute("kind"))]


def reduction_kinds(loop: Op) -> list[str | None]:
    """For each result of an `affine.parallel` or `scf.parallel`. `None` for a region that is not one plain op."""
    if loop.name == "affine.parallel":
        return [_KINDS[number] for number in loop.attribute("reductions")]
    return list(map(_kind_of_region, loop.body.terminator.blocks))


def _kind_of_region(block: Block) -> str | None:
    *ops, end = block.ops
    if len(ops) != 1 or end.operands != ops[0].results or set(ops[0].operands) != set(block.arguments):
        return None
    return None if flags(ops[0], "overflowFlags") or flags(ops[0], "fastmath") else _KIND_OF_OP.get(ops[0].name)
