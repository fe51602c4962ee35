"""How far a pass may regroup and fuse the source's float arithmetic."""

from typing import NamedTuple

from .. import ir

REGROUPED = (
    "float sums and products may be regrouped or fused anew at each use, and a sum may start from +0, "
    "as far as --reassociate, their fastmath flags or a vector.contract allow"
)
ARITHMETIC = ("arith.addf", "arith.mulf", "math.fma")
_ALL = frozenset({"reassoc", "contract", "nsz"})
_PROMISES = frozenset({"nnan", "ninf"})
_READ_SHAPES = ("tensor.dim", "tensor.rank")
_WITH_OWN_SUMS = ("linalg.softmax", "vector.fma", *ir.WINOGRAD_OPS)
_HAND_OUT = ("func.return", "vector.store", "vector.transfer_write", "vector.shape_cast", "vector.transpose")
_PASS_VALUES_ON = ("scf.", "affine.", "linalg.", "tensor.")


def freedoms_of(op: ir.Op | None) -> frozenset[str]:
    """With `nsz`, a sum may also start from +0, which turns a sum of -0 into +0."""
    flags = ir.flags(op, "fastmath") if op else frozenset()
    return _ALL if "fast" in flags else flags & _ALL


def promises_of(op: ir.Op | None) -> frozenset[str]:
    flags = ir.flags(op, "fastmath") if op else frozenset()
    return _PROMISES if "fast" in flags else flags & _PROMISES


def inspection(*functions: ir.Op) -> ir.Op | None:
    """An op that could tell two groupings of one sum apart, by making a sign, a truth value or an integer of it."""

    def inspects(op: ir.Op) -> bool:
        if op.name.startswith("complex."):  # no proof follows a sum through the parts of a complex number
            return True
        if op.name in _READ_SHAPES or (op.regions and op.name.startswith(_PASS_VALUES_ON)):
            return False
        has_floats = any(_is_float(value) and not ir.is_memref(value.type) for value in op.operands)
        return has_floats and (op.name.endswith((".copysign", ".bitcast")) or not all(map(_is_float, op.results)))

    return next((op for function in functions for op in ir.reachable_ops(function) if inspects(op)), None)


def _is_float(value: ir.Value) -> bool:
    return ir.element_type(value.type).kind == "float"


def _sole_contraction(function: ir.Op) -> ir.Op | None:
    """A float sum of products that runs at most once, if no other op combines floats in steps.

    Its order is open, but no term may move from one contraction to another.
    """

    def has_steps(op: ir.Op) -> bool:
        combines = {"kind", "reductions"} & set(op.attribute_names) or op.name in _WITH_OWN_SUMS
        return bool(combines and any(map(_is_float, op.results))) or op.name in op.module.plugged.encodings

    match list(filter(has_steps, ir.reachable_ops(function))):
        case [op] if op.name == "vector.contract" and ir.combining_kind(op) == "add":
            whole = op.block.parent if ir.Masking.of(op) else op
            return op if whole.block is function.body and _is_only_handed_out(whole) else None
    return None


def _is_only_handed_out(op: ir.Op) -> bool:
    """Whether no element of its result is used twice, so that two groupings of it cannot meet."""
    later = [each for each in op.block.ops if ir.precedes(op, each) and each.name != "arith.constant"]
    is_used_once = all(len(result.uses) <= 1 for each in (op, *later) for result in each.results)
    return is_used_once and all(each.name in _HAND_OUT for each in later)


class Freedoms(NamedTuple):
    flags: frozenset[str]
    names: frozenset[str]
    """The kinds of op of which the source has some with all those flags."""
    is_everywhere: bool = False
    promises: frozenset[str] = frozenset()
    """Those that all its sums make, if `nnan` is among them. Whether a sum keeps these depends only on its terms."""
    of_contraction: bool = False
    """Whether they are those of one `vector.contract`, whose steps have no op of their own."""

    @classmethod
    def of(cls, source: ir.Op, reassociate: bool) -> "Freedoms":
        ops = [op for op in ir.reachable_ops(source) if op.name in ARITHMETIC[:2]]
        free = [op for op in ops if reassociate or freedoms_of(op) - {"nsz"}]
        promises = _PROMISES.intersection(*(promises_of(op) for op in free if op.name == "arith.addf"))
        promises = promises if "nnan" in promises else frozenset()
        if reassociate:
            return cls(_ALL, frozenset(ARITHMETIC), True, promises)
        if not free and (contraction := _sole_contraction(source)):
            return cls(freedoms_of(contraction), frozenset(ARITHMETIC[:2]), of_contraction=True)
        flags = _ALL.intersection(*map(freedoms_of, free)) if free else frozenset()
        return cls(flags, frozenset(op.name for op in free), False, promises)

    @property
    def may_fuse(self) -> bool:
        return "contract" in self.flags and self.names.issuperset(ARITHMETIC[:2])

    @property
    def adds_zero_anywhere(self) -> bool:
        """Whether the neutral zero may be added to what is no sum. -0 always may, but `nsz` speaks of its own op."""
        return self.is_everywhere or "nsz" not in self.flags

    def cover(self, name: str, op: ir.Op | None, is_target: bool) -> bool:
        """Whether an op of the source has them, or one of the target takes no others."""
        if not is_target:
            is_free = op is None if self.of_contraction else self.is_everywhere or self.flags <= freedoms_of(op)
            return name in self.names and is_free
        return (self.may_fuse if name == "math.fma" else name in self.names) and freedoms_of(op) <= self.flags
