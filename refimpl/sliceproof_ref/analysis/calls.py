"""Which functions of a module call which."""

from collections import defaultdict

from sliceproof_spec import ir


def function_of(op: ir.Op) -> ir.Op:
    """The function-like op around this one, or else the module."""
    return next((outer for outer in ir.ancestors(op) if outer.attribute("function_type")), op.module.op)


def is_parameter(value: ir.Value) -> bool:
    return value.op is None and value.block.parent.name == "func.func" and value.block is value.block.parent.body


class CallGraph:
    """The `func.call`s whose callee has a body."""

    def __init__(self, ops: list[ir.Op]) -> None:
        self._callee: dict[ir.Op, ir.Op] = {}
        self._calls_to: defaultdict[ir.Op, list[ir.Op]] = defaultdict(list)
        self._called_by: defaultdict[ir.Op, set[ir.Op]] = defaultdict(set)
        for call in (op for op in ops if op.name == "func.call"):
            callee = ir.callee(call)
            if callee and callee.blocks:
                self._callee[call] = callee
                self._calls_to[callee].append(call)
                self._called_by[function_of(call)].add(callee)

    def callee(self, op: ir.Op) -> ir.Op | None:
        return self._callee.get(op)

    def calls_to(self, function: ir.Op) -> list[ir.Op]:
        return self._calls_to[function]

    def arguments_for(self, parameter: ir.Value) -> list[ir.Value]:
        return [call.operands[parameter.number] for call in self.calls_to(parameter.block.parent)]

    def called_from(self, function: ir.Op) -> set[ir.Op]:
        """The functions that it calls, directly or not."""
        return set(ir.closure(self._called_by[function], self._called_by.__getitem__))

    def is_recursive(self, function: ir.Op) -> bool:
        return function in self.called_from(function)

    def are_related(self, first: ir.Op, second: ir.Op) -> bool:
        """Whether one run of the program might enter both functions."""
        return first is second or all(self._calls_to[one] or self._called_by[one] for one in (first, second))
