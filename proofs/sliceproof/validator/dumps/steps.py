"""Turns dumps of whole modules and of their parts into pairs of modules, before and after one pass."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from sliceproof_spec import ir

from ...results import Result, Verdict
from .log import Dump
from .pieces import Pieces
from .printed import Line, Printed, Symbol, references

WHOLE_MODULES = "print whole modules, with --mlir-print-ir-module-scope --mlir-disable-threading"
_UNSHOWN = "a pass that the log does not show"
_HALF_SEEN = "the log shows only part of what this pass did"
_NAMESAKES = "the log shows no module, and these may be two functions of one name"
_NO_MODULE = Printed((Line(0, "module {"), Line(0, "}")))


@dataclass(frozen=True)
class Step:
    line: int
    """Of the dump that shows the output."""
    before: Printed
    after: Printed
    pass_name: str
    passes_by_function: Mapping[str, str] = field(default_factory=dict)
    """Where the last pass on a function was another."""
    is_pieced: bool = False
    """One side is put together from several dumps."""
    doubt: str | None = None
    """Why the two sides may not be the pass's input and output, so that a refutation would blame it wrongly."""
    borrowed_from: int = 0
    """The line of a later dump, which supplies what no earlier one shows."""


class History:
    """The module as the dumps so far show it."""

    def __init__(self, log_name: str, dumps: Sequence[Dump], has_crash: bool) -> None:
        self._has_crash = has_crash
        self._log_name, self._dumps = log_name, dumps
        self._nested = {symbol for dump in dumps for symbol in dump.ir.nested}
        self._running: dict[Symbol | None, str] = {}
        """The pass that was last begun on each part; `None` is the whole module."""
        early = list(takewhile(lambda dump: not self._is_whole(dump), dumps))
        first_whole = dumps[len(early)] if len(early) < len(dumps) else None
        self._module: Printed | Pieces = first_whole.ir if first_whole else _NO_MODULE
        """It is cut up only once a part of it is dumped."""
        self._borrowed_from = first_whole.line if first_whole and early else 0
        self._is_pieced = bool(early)
        self._repeats = set() if first_whole else _repeated(dumps)
        self._seen: set[Symbol] | None = set()
        """`None` once the whole module has been seen."""
        for dump in reversed({dump.symbol: dump for dump in reversed(early)}.values()):
            self._module, _ = self._around(dump).with_part(dump.symbol, dump.ir)

    def steps(self) -> Iterator[Step | Result]:
        if elided := next((dump for dump in self._dumps if ir.has_elided(dump.ir.text)), None):
            reason = "this dump elides a constant, so a pass that changes only its elements would not be seen"
            yield self._gap(elided, reason, Verdict.UNSUPPORTED)
        for dump in self._dumps:
            if dump.has_failed:
                yield self._gap(dump, "the pass failed", Verdict.ERROR)
                return
            scope = None if self._is_whole(dump) else dump.symbol
            yield from self._first_sight(dump, scope)
            yield from self._part_step(dump) if scope else self._whole_step(dump)
            if scope is None:
                self._running.clear()
            if dump.is_before:
                self._running[scope] = dump.pass_name
            else:
                self._running.pop(scope, None)
        yield from self._ending(self._dumps[-1])

    def _ending(self, last: Dump) -> Iterator[Result]:
        if self._has_crash:
            yield self._gap(last, "the program crashed after this dump", Verdict.ERROR)
        elif all(dump.is_before for dump in self._dumps):
            yield self._gap(last, "the log lacks this pass's output: add --mlir-print-ir-after-all")
        elif last.is_before:
            yield self._gap(last, "the log lacks this pass's output: it changed nothing, or did not end")

    def _gap(self, dump: Dump, reason: str, verdict: Verdict = Verdict.SKIPPED) -> Result:
        """For work of a pass that the log does not let us check."""
        return Result(verdict=verdict, reason=reason, file=self._log_name, line=dump.line, passes=dump.pass_name)

    def _is_whole(self, dump: Dump) -> bool:
        is_nested = dump.symbol in self._nested and dump.symbol not in dump.ir.nested
        return dump.has_module_scope or (dump.symbol.op == "module" and not is_nested)

    def _first_sight(self, dump: Dump, scope: Symbol | None) -> Iterator[Result]:
        if self._seen is None:
            return
        functions = {symbol for symbol, span in dump.ir.functions() if span.stop > span.start + 1}
        functions |= {scope} if scope and len(dump.ir.lines) > 1 else set()  # one line is only a declaration
        unseen = sorted(f"@{symbol.name}" for symbol in functions - self._seen)
        if not dump.is_before and unseen:
            reason = f"the log lacks this pass's input for {', '.join(unseen)}: add --mlir-print-ir-before-all"
            # Every such log lacks the first pass's input. If it lacks more, the run must not pass.
            is_first = dump.pass_name == self._dumps[0].pass_name
            yield self._gap(dump, reason, Verdict.SKIPPED if is_first else Verdict.UNKNOWN)
        self._seen |= functions
        if not scope:
            self._seen = None

    def _whole_step(self, dump: Dump) -> Iterator[Step]:
        before = self._module.joined() if isinstance(self._module, Pieces) else self._module
        if dump.ir.text != before.text:
            running = {symbol.name: name for symbol, name in self._running.items() if symbol and dump.is_before}
            name = self._running.get(None, _UNSHOWN) if dump.is_before else dump.pass_name
            yield Step(dump.line, before, dump.ir, name, running, self._is_pieced, None, self._borrowed_from)
        self._module, self._is_pieced, self._borrowed_from = dump.ir, False, 0

    def _part_step(self, dump: Dump) -> Iterator[Step]:
        before = self._around(dump)
        after, has_changed = before.with_part(dump.symbol, dump.ir)
        self._module, self._is_pieced = after, True
        if not has_changed:
            return
        # Other functions would only cost time, and one that is invalid would hide this one's verdict.
        names = {dump.symbol.name, *references(dump.ir.lines), *(symbol.name for symbol in dump.ir.nested)}
        kept = after.reached_from(before.reached_from(names))
        is_from_outside = dump.is_before and dump.symbol not in self._running
        name = dump.pass_name
        if dump.is_before:
            name = self._running.get(dump.symbol) or self._running.get(None, _UNSHOWN)
        doubt = _NAMESAKES if dump.line in self._repeats else None
        # A pass on the whole module is seen in one function, beside callees that it may have changed too.
        if is_from_outside and references(dump.ir.lines) - {dump.symbol.name}:
            doubt = _HALF_SEEN
        yield Step(dump.line, before.keeping(kept), after.keeping(kept), name, {}, True, doubt, self._borrowed_from)

    def _around(self, dump: Dump) -> Pieces:
        """The module, in which the dump must have no more than one place."""
        pieces = self._module if isinstance(self._module, Pieces) else Pieces.of(self._module)
        if pieces.count(dump.symbol) > 1:
            what = f"{dump.symbol.op} @{dump.symbol.name}" if dump.symbol.name else "module"
            cause = f"the log does not say which {what} this is: {WHOLE_MODULES}"
            raise ir.InputError(ir.Location(self._log_name, dump.line, 1), cause)
        return pieces


def _repeated(dumps: Sequence[Dump]) -> set[int]:
    """The lines of the dumps at which a pipeline may have started again, on a function in another nested module."""
    starts: dict[Symbol, Dump] = {}
    for dump in dumps:
        starts.setdefault(dump.symbol, dump)
    return {
        dump.line
        for dump in dumps
        if (dump.pass_name, dump.is_before) == (starts[dump.symbol].pass_name, starts[dump.symbol].is_before)
    }
