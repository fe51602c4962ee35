"""Program order as numbers, and the span of it during which an operand must keep its elements."""

from dataclasses import dataclass
from itertools import count

from sliceproof_spec import ir

from .flow import Flow


@dataclass(frozen=True)
class Span:
    """From just after `start` until `end`."""

    start: int
    end: int
    loop: ir.Op | None = None
    """The outermost loop through all of whose iterations it lasts."""

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Schedule:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._clock = count(step=2)  # leaves room for the moment at which an op has just started
        self._block_starts: dict[ir.Block, int] = {}
        self.spans: dict[ir.Op, Span] = {}
        self._number(flow.function)

    def birth(self, value: ir.Value) -> int:
        return self.spans[value.op].end if value.op else self._block_starts[value.block]

    def contains(self, outer: ir.Op, inner: ir.Op) -> bool:
        return self.spans[outer].start <= self.spans[inner].start < self.spans[outer].end

    def is_defined_in(self, value: ir.Value, op: ir.Op) -> bool:
        return self.spans[op].start <= self.birth(value) < self.spans[op].end

    def around(self, op: ir.Op) -> list[ir.Op]:
        """The ops of the function that contain this one, the innermost first."""
        found = []
        while (op := op.block.parent) is not self._flow.function:
            found.append(op)
        return found

    def lifetime(self, use: ir.Use) -> Span:
        """From the definition of the operand's value until the last time that this use may need it."""
        value, own = use.value, self.spans[use.op]
        span = Span(self.birth(value), own.end if use in self._flow.read else own.start + 1)
        home, inner = value.block, use.op
        while inner.block is not home:
            inner = inner.block.parent
            if inner is home.parent:  # any block of the region but its entry may run in between
                start = span.start if home is inner.body else self.spans[inner].start
                return Span(start, self.spans[inner].end, inner)
            if self._flow.models[inner].repeats_regions():
                span = Span(span.start, self.spans[inner].end, inner)
        return span

    def forever(self, span: Span, op: ir.Op) -> Span:
        """The span, extended to all that may run after the op."""
        function = self._flow.function
        loops = [outer for outer in self.around(op) if self._flow.models[outer].repeats_regions()]
        loop = function if len(function.blocks) > 1 else loops[-1] if loops else None
        return Span(min(span.start, self.spans[loop].start) if loop else span.start, self.spans[function].end, loop)

    def _number(self, op: ir.Op) -> None:
        start = next(self._clock)
        for number, block in enumerate(op.blocks):
            self._block_starts[block] = next(self._clock) if number else start
            for inner in block.ops:
                self._number(inner)
        self.spans[op] = Span(start, next(self._clock))
