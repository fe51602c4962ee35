"""Equivalent values: a tensor result, and the operands whose whole buffer and shape it may take over."""

from collections.abc import Container

from sliceproof_spec import ir

from .calls import CallGraph
from .control import is_branching
from .destinations import destination_of


class Equivalences:
    def __init__(self, calls: CallGraph) -> None:
        self._calls = calls
        self._passed_through: dict[ir.Value, list[ir.Use]] = {}

    def sources(self, value: ir.Value) -> list[ir.Use]:
        """The operands of which, in each run, one is equivalent to the value. Empty where a chain begins."""
        op = value.op
        if op is None:
            return []
        if destination := destination_of(value):
            return [destination]
        if op.name == "tensor.cast":
            return [ir.Use(op, 0)]
        if op.name == "arith.select" and op.operands[0].type == ir.I1:
            return [ir.Use(op, 1), ir.Use(op, 2)]
        if is_branching(op):
            return [ir.Use(block.terminator, value.number) for block in op.blocks]
        if op.name in ("scf.for", "func.call") and value not in self._passed_through:
            self._passed_through[value] = []  # what a recursive call finds
            self._passed_through[value] = self._through_body(op, value.number)
        return self._passed_through.get(value, [])

    def beginnings(
        self, use: ir.Use, visited: set[ir.Value], skipped: Container[ir.Value] = (), given: ir.Op | None = None
    ) -> list[ir.Use]:
        """The operands at which the chains that lead to `use` begin, from left to right.

        The search adds to `visited` the values it goes through, and does not enter those in `skipped`.
        With `given`, it leaves out the branches that cannot be taken when that op runs.
        """
        taken = {outer.block.parent: outer.block for outer in ir.ancestors(given) if outer.parent} if given else {}
        found, pending = [], [use]
        while pending:
            use = pending.pop()
            value = use.value
            if value in visited or value in skipped:
                continue
            sources = self.sources(value)
            if not sources:
                found.append(use)
                continue
            visited.add(value)
            if value.op in taken and is_branching(value.op):
                sources = [source for source in sources if source.op.block is taken[value.op]]
            pending += reversed(sources)
        return found

    def sole_beginning(self, use: ir.Use) -> ir.Value | None:
        """The value that the operand is equivalent to in every run."""
        values = {beginning.value for beginning in self.beginnings(use, set())}
        return values.pop() if len(values) == 1 else None

    def _through_body(self, op: ir.Op, number: int) -> list[ir.Use]:
        """The operand of a loop or call that the body hands back as this result."""
        owner = op if op.name == "scf.for" else self._calls.callee(op)
        if owner is None or len(owner.blocks) != 1 or owner.body.terminator.name not in ("scf.yield", "func.return"):
            return []
        origin = self.sole_beginning(ir.Use(owner.body.terminator, number))
        if op is owner:
            return [ir.Use(op, ir.For.FIRST_INIT + number)] if origin is ir.For.of(op).carried[number] else []
        return [ir.Use(op, origin.number)] if origin and origin in owner.body.arguments else []
