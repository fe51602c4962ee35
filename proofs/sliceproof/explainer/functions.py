"""Runs the reference pipeline with and without elimination, and joins what is left to the reasons."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sliceproof_ref.analysis.calls import function_of
from sliceproof_ref.oneshot import Options
from sliceproof_ref.passes.bufferization.builder import Site
from sliceproof_ref.passes.bufferization.survey import ALLOC, COPY, Cost, Survey
from sliceproof_spec import ir

from .buffers import possible_reasons
from .empties import eliminate_and_explain, live_empties
from .findings import Explanation, Leftover, Totals

_OPTIONS = Options(bufferize_function_boundaries=True, allow_return_allocs_from_loops=True)


def explain_module(module: ir.Module) -> Iterator[Explanation]:
    """The module is used up."""
    original = module.clone()
    untried = {op: ["elimination has not run"] for op in live_empties(original)}
    before = {each.location: each.after for each in _account(original, untried)}
    explanations = _account(module, eliminate_and_explain(module))
    for each in sorted(explanations, key=lambda each: (each.location.line, each.location.column)):
        yield replace(each, before=before[each.location])


def _account(module: ir.Module, empties: dict[ir.Op, list[str]]) -> Iterator[Explanation]:
    survey = Survey(module, _OPTIONS)
    paths = {function: path for path, function in module.functions.items()}
    ledgers = {function: _Ledger() for function in survey.costs}
    for op in module.op.walk():
        if (op in empties or op.name in (ALLOC, COPY)) and (ledger := ledgers.get(function_of(op))):
            ledger.add_certain(op, empties.get(op, ["the source has it"]))
    for function, ledger in ledgers.items():
        for site, reason in possible_reasons(survey.plan, function):
            ledger.add_possible(site, reason)
    for function, cost in survey.lower().items():
        ledger, error = ledgers[function], next(iter(cost.failures), None)
        leftovers = ledger.leftovers(cost)
        allocations, copies = sum(each.allocations for each in leftovers), sum(each.copies for each in leftovers)
        after = None if error else Totals(ledger.empties, allocations, copies)
        name = paths.get(function) or f"@{function.attribute('sym_name')}"
        yield Explanation(function.location, name, leftovers, after=after, error=error)


class _Ledger:
    """The ops of one function, described while they still exist."""

    def __init__(self) -> None:
        self.empties = 0
        self._entries: dict[ir.Op, Leftover] = {}
        self._possible: defaultdict[ir.Op, dict[Site, str]] = defaultdict(dict)

    def add_certain(self, op: ir.Op, reasons: list[str]) -> None:
        self.empties += op.name == "tensor.empty"
        self._entries[op] = Leftover(op.location, repr(op), int(op.name == ALLOC), int(op.name == COPY), (*reasons,))

    def add_possible(self, site: Site, reason: str) -> None:
        op = _op_of(site)
        if op.name != "tensor.empty":  # elimination has the better reasons
            self._entries.setdefault(op, Leftover(op.location, repr(op), 0, 0, ()))
            self._possible[op][site] = reason

    def leftovers(self, cost: Cost) -> tuple[Leftover, ...]:
        allocations, copies = (Counter(map(_op_of, sites.elements())) for sites in (cost.allocations, cost.copies))
        found = []
        for op, entry in self._entries.items():
            actual = (why for site, why in self._possible[op].items() if cost.allocations[site] or cost.copies[site])
            if reasons := (*entry.reasons, *actual):
                counts = entry.allocations + allocations[op], entry.copies + copies[op]
                found.append(Leftover(entry.location, entry.op, *counts, reasons))
        return tuple(sorted(found, key=lambda each: (each.location.line, each.location.column)))


def _op_of(site: Site) -> ir.Op:
    return site.op if isinstance(site, ir.Use) else site
