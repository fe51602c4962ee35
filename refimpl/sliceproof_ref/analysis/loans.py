"""Which tensors may live in which lent buffers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sliceproof_spec import ir

from .buffers import TO_TENSOR, is_restrict
from .calls import CallGraph, function_of
from .control import is_branching, is_known
from .destinations import destinations

TENSOR_VIEWS = {
    "tensor.bitcast",
    "tensor.cast",
    "tensor.collapse_shape",
    "tensor.expand_shape",
    "tensor.extract_slice",
    "tensor.reshape",
}


def is_writable(lender: ir.Op) -> bool:
    return is_restrict(lender) and bool(lender.attribute("writable"))


def writes(use: ir.Use) -> bool:
    """Whether the op counts as writing this tensor operand."""
    return use in destinations(use.op) or use.op.name == "func.call" or not is_known(use.op)


def reads(use: ir.Use) -> bool:
    """Whether the op may look at the elements of this tensor operand, rather than only hand them on."""
    if use.op.name in TENSOR_VIEWS:
        return use.number > 0
    if use.op.name == "arith.select":
        return use.op.operands[0].type != ir.I1
    return use.op.name not in ("scf.for", "scf.yield", "tensor.dim", "tensor.rank")


def outlives(use: ir.Use, origin: ir.Op) -> bool:
    """Whether the use takes a value out of a function, or an iteration, in which `origin` runs."""
    op, owner = use.op, use.op.block.parent
    if op.results or is_branching(owner) or owner.name == "scf.forall.in_parallel":
        return False
    return op is op.block.terminator and owner in ir.ancestors(origin)


class Loans:
    """A loan is named by its `to_tensor`. The answers hold for every caller in the module."""

    def __init__(self, ops: list[ir.Op], calls: CallGraph) -> None:
        self._calls = calls
        self._homes: defaultdict[ir.Value, set[ir.Op]] = defaultdict(set)
        self._lingering: set[ir.Op] = set()
        lenders = [op for op in ops if op.name == TO_TENSOR]
        self.unrestricted = [lender for lender in lenders if not is_restrict(lender)]
        for lender in lenders:
            self.record(lender.result, [lender])

    def of(self, value: ir.Value) -> set[ir.Op]:
        return self._homes.get(value, set())

    def may_linger(self, lender: ir.Op) -> bool:
        """Whether a value from one execution of the lender may still be there at the next."""
        return lender in self._lingering or self._calls.is_recursive(function_of(lender))

    def record(self, value: ir.Value, lenders: Iterable[ir.Op]) -> None:
        """Note that the value, and so all that it flows to, may live in these loans."""
        for lender in list(lenders):
            pending, writable = [value], is_writable(lender)
            while pending:
                current = pending.pop()
                if lender in self._homes[current] and current is not value:
                    continue
                self._homes[current].add(lender)
                for use in current.uses:
                    pending += (heir for heir in self.heirs(use, writable) if heir is not value)
                    if outlives(use, lender) and (use.op.name != "func.return" or self.heirs(use, writable)):
                        self._lingering.add(lender)

    def flow(self, start: ir.Use, writable: bool, others: Iterable[ir.Use] = ()) -> Iterator[ir.Use]:
        """`start` and `others`, and the uses of all the values that would live in a loan if those operands did."""
        pending, seen = [start, *others], set()
        while pending:
            use = pending.pop()
            yield use
            for heir in self.heirs(use, writable):
                if heir not in seen:
                    seen.add(heir)
                    pending += heir.uses

    def heirs(self, use: ir.Use, writable: bool) -> list[ir.Value]:
        """The values that live where this operand does."""
        written = destinations(use.op).get(use)
        return self._forwarded_to(use) + ([written] if written and writable else [])

    def _forwarded_to(self, use: ir.Use) -> list[ir.Value]:
        op, number, parent = use.op, use.number, use.op.block.parent
        if op.name in TENSOR_VIEWS or op.name == "arith.select":
            return op.results
        if callee := self._calls.callee(op):
            return [callee.body.arguments[number]]
        if op.name == "func.return":
            return [call.results[number] for call in self._calls.calls_to(parent)]
        if op.name == "scf.forall":
            return [op.body.arguments[number - len(op.operands)]]
        if op.name == "scf.for":
            return [ir.For.of(op).carried[number - ir.For.FIRST_INIT], op.results[number - ir.For.FIRST_INIT]]
        if op.name == "scf.yield" and parent.name == "scf.for":
            return [ir.For.of(parent).carried[number], parent.results[number]]
        if op.name == "scf.yield" and is_branching(parent):
            return [parent.results[number]]
        if op.name.partition(".")[0] in ("scf", "cf") or op.name in ("affine.for", "affine.yield"):
            # Other control flow may hand the value to any of its blocks or results.
            owner = op if op.blocks else parent
            arguments = [argument for block in owner.blocks for argument in block.arguments]
            return [value for value in (*arguments, *owner.results) if ir.is_tensor(value.type)]
        return []
