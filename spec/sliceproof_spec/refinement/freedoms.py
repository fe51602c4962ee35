"""How far a pass may regroup and fuse the source's float arithmetic."""

from typing import NamedTuple

from .. import ir

REGROUPED = "float sums and products may be regrouped or fused, as far as --reassociate or their fastmath flags allow"
ARITHMETIC = ("arith.addf", "arith.mulf", "math.fma")
_ALL = frozenset({"reassoc", "contract", "nsz"})


def freedoms_of(op: ir.Op | None) -> frozenset[str]:
    """With `nsz`, a sum may also start from +0, which turns a sum of -0 into +0."""
    flags = ir.flags(op, "fastmath") if op else frozenset()
    return _ALL if "fast" in flags else flags & _ALL


class Freedoms(NamedTuple):
    flags: frozenset[str]
    names: frozenset[str]
    """The kinds of op of which the source has some with all those flags."""
    is_everywhere: bool = False

    @classmethod
    def of(cls, source: ir.Op, reassociate: bool) -> "Freedoms":
        if reassociate:
            return cls(_ALL, frozenset(ARITHMETIC), is_everywhere=True)
        free = [op for op in ir.reachable_ops(source) if op.name in ARITHMETIC[:2] and freedoms_of(op) - {"nsz"}]
        return cls(
            _ALL.intersection(*map(freedoms_of, free)) if free else frozenset(), frozenset(op.name for op in free)
        )

    @property
    def may_fuse(self) -> bool:
        return "contract" in self.flags and self.names.issuperset(ARITHMETIC[:2])

    def cover(self, name: str, op: ir.Op | None, is_target: bool) -> bool:
        """Whether an op of the source has them, or one of the target takes no others."""
        if not is_target:
            return name in self.names and (self.is_everywhere or self.flags <= freedoms_of(op))
        return (self.may_fuse if name == "math.fma" else name in self.names) and freedoms_of(op) <= self.flags
