"""Structured control flow. A terminator hands its operands to wherever control may go next."""

from sliceproof_spec import ir

from ..interface import Alias, ForwardingOp, register

_BRANCHES = ("scf.if", "scf.index_switch", "scf.execute_region")


@register(*_BRANCHES, "scf.forall.in_parallel")
class Branch(ForwardingOp):
    def repeats_regions(self) -> bool:
        return any(len(region) > 1 for region in self.op.regions)


class Loop(ForwardingOp):
    def repeats_regions(self) -> bool:
        return True


@register("scf.for")
class For(Loop):
    def aliases(self, use: ir.Use) -> list[Alias]:
        return _carried_by_for(self.op, use.number - ir.For.FIRST_INIT)


def _carried_by_for(loop: ir.Op, number: int) -> list[Alias]:
    return [Alias(ir.For.of(loop).carried[number]), Alias(loop.results[number])]


@register("scf.while")
class While(Loop):
    def aliases(self, use: ir.Use) -> list[Alias]:
        return [Alias(self.op.body.arguments[use.number])]


@register("scf.condition")
class Condition(ForwardingOp):
    def aliases(self, use: ir.Use) -> list[Alias]:
        loop, number = self.op.block.parent, use.number - 1
        return [Alias(loop.blocks[1].arguments[number]), Alias(loop.results[number])]


@register("scf.yield")
class Yield(ForwardingOp):
    @classmethod
    def applies_to(cls, op: ir.Op) -> bool:
        return op.block.parent.name in (*_BRANCHES, "scf.for", "scf.while")

    def aliases(self, use: ir.Use) -> list[Alias]:
        owner = self.op.block.parent
        if owner.name == "scf.for":
            return _carried_by_for(owner, use.number)
        return [Alias((owner.body.arguments if owner.name == "scf.while" else owner.results)[use.number])]


@register("scf.forall")
class Forall(Loop):
    """Its insertions do the writing.

    An output that has none counts as written by the loop, since no result of a destination lives in a read-only loan.
    """

    def reads(self, use: ir.Use) -> bool:
        return self.writes(use)

    def writes(self, use: ir.Use) -> bool:
        return not self.overwriting_insertions(use)

    def aliases(self, use: ir.Use) -> list[Alias]:
        from_end = use.number - len(self.op.operands)
        return [Alias(self.op.body.arguments[from_end]), Alias(self.op.results[from_end])]

    def overwriting_insertions(self, use: ir.Use) -> list[ir.Op]:
        shared = self.aliases(use)[0].value
        return [op for op in ir.Forall.of(self.op).insertions if op.operands[1] is shared]

    def defines(self, value: ir.Value) -> bool:
        return value.op is not None

    def runs_in_parallel(self) -> bool:
        return True
