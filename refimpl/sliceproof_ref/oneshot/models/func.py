"""Returns, and calls whose callee takes buffers."""

from dataclasses import dataclass

from sliceproof_spec import ir

from ..interface import Alias, BufferizableOp, Relation, register


@register("func.return")
class Return(BufferizableOp):
    """Returning counts as reading."""


@dataclass(frozen=True)
class Summary:
    """What a function does to its tensor arguments and results, each named by its position."""

    read: frozenset[int]
    written: frozenset[int]
    escaping: frozenset[int]
    aliases: dict[int, dict[int, Relation]]
    """By argument, the results that may be in its buffer."""
    writable_results: frozenset[int]


class Call(BufferizableOp):
    """Not in the registry, as its claims are its callee's."""

    def __init__(self, op: ir.Op, summary: Summary) -> None:
        super().__init__(op)
        self.summary = summary

    def reads(self, use: ir.Use) -> bool:
        return use.number in self.summary.read

    def writes(self, use: ir.Use) -> bool:
        return use.number in self.summary.written

    def escapes(self, use: ir.Use) -> bool:
        return use.number in self.summary.escaping

    def aliases(self, use: ir.Use) -> list[Alias]:
        results = self.summary.aliases.get(use.number, {})
        return [Alias(self.op.results[number], relation) for number, relation in results.items()]

    def requires_valid(self, use: ir.Use) -> bool:
        return False

    def is_writable(self, value: ir.Value) -> bool:
        return value.number in self.summary.writable_results
