"""What bufferizing a module costs, found by doing it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sliceproof_spec import ir

from ...oneshot import ModuleAnalysis, Options
from .builder import Site
from .constants import Constants
from .plan import Plan
from .rewriter import Rewriter

ALLOC, COPY = "memref.alloc", "memref.copy"


@dataclass
class Cost:
    """Of one function. Lowering erases ops, so the sites are good only as keys."""

    failures: list[ir.LocatedError]
    is_counted: bool = True
    """False if the function could not be lowered at all."""
    allocations: Counter[Site] = field(default_factory=Counter)
    copies: Counter[Site] = field(default_factory=Counter)


class Survey:
    """It uses up the module. Unlike the pass, it goes on where a function fails, unless its signature does."""

    def __init__(self, module: ir.Module, options: Options) -> None:
        self.plan = Plan(ModuleAnalysis(module, options))
        self.costs = {function: Cost(list(result.errors)) for function, result in self.plan.functions.items()}
        """Complete only after `lower`."""
        for function in self.costs:
            with self._noting_failure(function):
                self.plan.add(function)

    def lower(self) -> dict[ir.Op, Cost]:
        constants = Constants()
        for function, cost in self.costs.items():
            if cost.is_counted:
                with self._noting_failure(function):
                    for op, site in Rewriter(function, self.plan, constants).run().items():
                        if op.name in (ALLOC, COPY):
                            (cost.allocations if op.name == ALLOC else cost.copies)[site] += 1
        return self.costs

    @contextmanager
    def _noting_failure(self, function: ir.Op) -> Iterator[None]:
        try:
            yield
        except ir.LocatedError as error:
            cost = self.costs[function]
            cost.failures.append(error)
            cost.is_counted = False
