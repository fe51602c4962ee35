"""Linalg ops, by their generic form."""

from sliceproof_spec import ir

from ..interface import DestinationStyleOp, register


@register("linalg.*")
class Structured(DestinationStyleOp):
    def __init__(self, op: ir.Op) -> None:
        super().__init__(op)
        view = ir.Structured.of(op)
        assert view
        self.view = view

    @classmethod
    def applies_to(cls, op: ir.Op) -> bool:
        return op.is_registered and ir.Structured.of(op) is not None

    def reads(self, use: ir.Use) -> bool:
        keeps_some = self.writes(use) and not self.writes_all(use)
        return keeps_some or bool(self.view.payload.arguments[use.number].uses)

    def writes_all(self, use: ir.Use) -> bool:
        # Any other map may miss elements, or leave out a loop that runs no times.
        return self.writes(use) and self.view.maps[use.number].is_permutation

    def is_elementwise(self, read: ir.Use, write: ir.Use) -> bool:
        return self.writes_all(write) and self.view.maps[read.number] == self.view.maps[write.number]


@register("linalg.softmax")
class Softmax(DestinationStyleOp):
    def writes_all(self, use: ir.Use) -> bool:
        return self.writes(use)
