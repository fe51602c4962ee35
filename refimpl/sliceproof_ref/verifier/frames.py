"""Values as one chain of calls sees them, and the conditions under which code runs."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from sliceproof_spec import ir

from ..analysis import IndexForms, Linear, Size
from ..analysis.control import is_branching
from ..analysis.indices import Quantity

Loops = frozenset[tuple["Frame", ir.Block]]
"""Blocks that may run many times in one run of their function."""


@dataclass(frozen=True)
class Symbol:
    """A value or size in one frame. `aspect` tells apart the unknowns that hang on one value."""

    frame: "Frame"
    name: ir.Value | Size
    aspect: Hashable = None

    @property
    def loops(self) -> Loops:
        """The loops in which it may change from one iteration to the next."""
        value = self.name.container if isinstance(self.name, Size) else self.name
        return self.frame.loops_around(value.block)


Conditions = frozenset[tuple[Symbol | tuple["Frame", ir.Block], int]]
"""Holds when each symbol has its number, and each block is entered."""

ALWAYS: Conditions = frozenset()


def contradict(conditions: Conditions) -> bool:
    return len(dict(conditions)) < len(conditions)


@dataclass(eq=False)
class Frame:
    """One activation of a function: the outermost, or the one that `call` makes in `caller`."""

    function: ir.Op
    forms: IndexForms
    caller: "Frame | None" = None
    calls: tuple[ir.Op, ...] = ()
    """From the outermost inwards."""
    _loops: dict[ir.Block, Loops] = field(default_factory=dict)

    def enter(self, call: ir.Op, callee: ir.Op) -> "Frame":
        return Frame(callee, self.forms, self, (*self.calls, call))

    def form(self, quantity: Quantity) -> Linear:
        """A linear form over symbols, with the caller's arguments in place of parameters."""
        return self.translate(self.forms.of(quantity))

    def translate(self, local: Linear) -> Linear:
        total = Linear(local.constant)
        for name, factor in local.terms:
            assert isinstance(name, ir.Value | Size)
            argument = self._argument(name.container if isinstance(name, Size) else name)
            if self.caller and argument:
                term = self.caller.form(Size(argument, name.dim) if isinstance(name, Size) else argument)
            else:
                term = Linear.unknown(Symbol(self, name))
            total += term.scaled(factor)
        return total

    def when(self, flag: ir.Value, truth: bool) -> Conditions | None:
        """The conditions under which an `i1` has this value. `None` if it never has."""
        while flag.op and flag.op.name == "arith.xori" and ir.constant_integer(flag.op.operands[1]):
            flag, truth = flag.op.operands[0], not truth
        if self.caller and (argument := self._argument(flag)):
            return self.caller.when(argument, truth)
        if (number := ir.constant_integer(flag)) is not None:
            return ALWAYS if bool(number) == truth else None
        return frozenset({(Symbol(self, flag), truth)})

    def loops_around(self, block: ir.Block) -> Loops:
        if block not in self._loops:
            owner = block.parent
            if owner is self.function or owner.parent is None:
                outer = self.caller.loops_around(self.calls[-1].block) if self.caller else frozenset()
                runs_once = block is owner.body
            else:
                outer, runs_once = self.loops_around(owner.block), is_branching(owner)
            self._loops[block] = outer if runs_once else outer | {(self, block)}
        return self._loops[block]

    def _argument(self, value: ir.Value) -> ir.Value | None:
        is_parameter = value.op is None and value.block is self.function.body
        return self.calls[-1].operands[value.number] if self.calls and is_parameter else None
