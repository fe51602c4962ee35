"""Questions about structure that the bindings do not answer: scope, dominance, symbols and purity."""

from collections.abc import Iterator

from .affine import AffineBinary, AffineExpr
from .casts import UNREALIZED_CAST
from .graph import Block, Op, Value
from .types import ShapedType, Type, element_type, is_memref

# Dialects whose ops, on values and not buffers, compute their results and do nothing else.
_EFFECT_FREE_DIALECTS = {"affine", "arith", "complex", "index", "linalg", "math", "scf", "tensor", "ub", "vector"}
_EFFECT_FREE_OPS = {
    "arith.select",
    *("llvm.mlir.constant", "llvm.intr.smax", "llvm.intr.smin", "llvm.intr.umax", "llvm.intr.umin"),
    "memref.cast",
    "memref.collapse_shape",
    "memref.dim",
    "memref.expand_shape",
    "memref.rank",
    "memref.subview",
    "scf.yield",
}
TERMINATORS = (
    "affine.yield",
    "func.return",
    "linalg.yield",
    "memref.alloca_scope.return",
    "memref.atomic_yield",
    "scf.condition",
    "scf.forall.in_parallel",
    "scf.reduce",
    "scf.reduce.return",
    "scf.yield",
    "tensor.yield",
    "vector.yield",
)
"""Those that only hand values to the op around them."""
PARALLEL_LOOPS = ("affine.parallel", "scf.forall", "scf.parallel")
_MAY_TRAP = ("div", "rem", "mod")


def ancestors(op: Op) -> Iterator[Op]:
    """The op, its parent, and so on up to the module."""
    current: Op | None = op
    while current:
        yield current
        current = current.parent


def ancestor_in(block: Block, op: Op) -> Op | None:
    """The op of this block that is `op` or contains it."""
    return next((outer for outer in ancestors(op) if outer is not op.module.op and outer.block is block), None)


def precedes(first: Op, second: Op) -> bool:
    """Whether `first` is earlier in its block than `second`, or than the op there that contains `second`."""
    outer = ancestor_in(first.block, second)
    return outer is not None and bool(first.raw.is_before_in_block(outer.raw))


def in_scope(value: Value, op: Op) -> bool:
    """Whether `op` may use the value. Dominance between the blocks of one region is not looked into."""
    return precedes(value.op, op) if value.op else ancestor_in(value.block, op) is not None


def captures(op: Op) -> list[Value]:
    """The values from outside that the op's regions use, in order of first use."""
    nested = [inner for inner in op.walk() if inner is not op]
    local = {result for inner in nested for result in inner.results}
    local |= {argument for inner in (op, *nested) for block in inner.blocks for argument in block.arguments}
    return list(dict.fromkeys(value for inner in nested for value in inner.operands if value not in local))


def lookup_symbol(user: Op, name: str) -> Op | None:
    """The op that `@name` means, looking no further than the nearest module around the user."""
    for scope in _scopes(user):
        if (found := user.module.symbol_in(scope, name)) or scope.name.endswith(".module"):
            return found
    return None


def lookup_outward(user: Op, name: str) -> Op | None:
    """The same in any module around it, since an op that we do not know may look further than MLIR's own."""
    return next(filter(None, (user.module.symbol_in(scope, name) for scope in _scopes(user))), None)


def _scopes(user: Op) -> Iterator[Op]:
    """From the inside out. Not every table of symbols is a module: `emitc.file` is one too."""
    holds_a_symbol = False
    for outer in ancestors(user):
        if holds_a_symbol or outer.name.endswith(".module"):
            yield outer
        holds_a_symbol = outer.attribute("sym_name") is not None


def is_effect_free(op: Op) -> bool:
    """Whether the op only computes its results: no output, no stop, no access to a buffer. It may still have UB."""
    return all(map(_is_effect_free_alone, op.walk()))


def _is_effect_free_alone(op: Op) -> bool:
    if op.name in _EFFECT_FREE_OPS:
        return True
    on_values = not any(_reaches_a_buffer(value.type) for value in (*op.operands, *op.results))
    known = op.name.partition(".")[0] in _EFFECT_FREE_DIALECTS and op.is_registered
    return (known or op.name == UNREALIZED_CAST) and on_values and op.name not in ("vector.print", "scf.while")


def _reaches_a_buffer(type: Type) -> bool:
    """A memref whose layout is not strided has an opaque type."""
    return is_memref(type) or element_type(type).name.startswith("memref<")


def is_pure(op: Op) -> bool:
    """Whether the op is effect-free and has no UB on any operands, so that it may run anywhere."""
    scalar = op.name.partition(".")[0] in ("arith", "index", "math")
    if op.name in ("affine.apply", "affine.min", "affine.max"):
        return not any(divides_by_input(result) for result in op.attribute("map").results)
    return scalar and is_effect_free(op) and not divides_integers(op) and not any(map(_is_shaped, op.operands))


def divides_integers(op: Op) -> bool:
    """For an op of `arith`, `index` or `math`. No other of them has UB that depends on an element."""
    return any(word in op.name for word in _MAY_TRAP) and not op.name.endswith("f")


def divides_by_input(expr: AffineExpr) -> bool:
    """Whether some divisor is other than a positive constant."""
    if not isinstance(expr, AffineBinary):
        return False
    risky = expr.operator not in "+*" and not (isinstance(expr.right, int) and expr.right > 0)
    return risky or divides_by_input(expr.left) or divides_by_input(expr.right)


def _is_shaped(value: Value) -> bool:
    return isinstance(value.type, ShapedType)
