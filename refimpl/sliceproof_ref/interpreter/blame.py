"""Small integers that stand for ops, so that every element can say where it became undef."""

from dataclasses import dataclass

from sliceproof_spec import ir

DEFINED = 0
UNDEF_INPUT = 2**30
"""Codes below this are clobbers. Arithmetic keeps the largest, so only a sole cause is called a clobber."""


@dataclass(frozen=True)
class Cause:
    """The op at which an undef was born. `clobber` says that one of the two loan rules made it."""

    op: ir.Op
    clobber: bool


class Blame:
    def __init__(self) -> None:
        self._ops: list[ir.Op | None] = [None]
        self._numbers: dict[ir.Op, int] = {}

    def number(self, op: ir.Op) -> int:
        if op not in self._numbers:
            self._numbers[op] = len(self._ops)
            self._ops.append(op)
        return self._numbers[op]

    def op(self, number: int) -> ir.Op | None:
        return self._ops[number]

    def code(self, op: ir.Op, *, clobber: bool = False) -> int:
        return self.number(op) + (0 if clobber else UNDEF_INPUT)

    def cause(self, code: int) -> Cause | None:
        op = self.op(code % UNDEF_INPUT)
        return None if op is None else Cause(op, clobber=code < UNDEF_INPUT)
