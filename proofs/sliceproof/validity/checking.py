"""All that `verify` says of a program: MLIR's objection, the validity rules, and constraints that cannot hold."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache

from sliceproof_ref.analysis.calls import function_of
from sliceproof_ref.verifier import Diagnostic, Note, diagnose, diagnose_source
from sliceproof_spec import ir

from ..extensions.loading import Extensions
from .failures import RESULT_VALID, Constraint, Failures
from .isolation import Meanings


def check_source(source: ir.Source, extensions: Extensions) -> list[Diagnostic]:
    """In the order of the text."""
    try:
        module = ir.parse(source)
    except ir.InvalidIR:
        return diagnose_source(source)
    found = diagnose(module)
    rejected = {diagnostic.location for diagnostic in found if diagnostic.severity == "error"}
    found += (each for each in _Checker(Meanings(extensions)).diagnostics(module) if each.location not in rejected)
    return sorted(found, key=lambda diagnostic: (diagnostic.location.line, diagnostic.location.column))


class _Checker:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._known: dict[Hashable, tuple[Constraint, bool] | None] = {}
        self._sure_to_run = cache(self._ops_of_every_run)

    def diagnostics(self, module: ir.Module) -> Iterator[Diagnostic]:
        paths = {function: path for path, function in module.functions.items()}
        for op in module.op.walk():
            if failure := self._failure(op):
                (constraint, has_ub), function = failure, function_of(op)
                sure = self._sure_to_run(function) if function in paths else set()
                use = None if has_ub else self._fatal_use(op, constraint, sure)
                is_error = bool(use) or (has_ub and op in sure)
                yield Diagnostic(
                    severity="error" if is_error else "warning",
                    label=constraint.label,
                    location=op.location,
                    message=_message(op, constraint),
                    notes=(Note(use.location, f"it is UB for {use.name} to use it"),) if use else (),
                    function=paths.get(function, ""),
                )

    def _failure(self, op: ir.Op) -> tuple[Constraint, bool] | None:
        """The first constraint that is certain to fail, since later ones rely on it; and whether UB is certain."""
        # The text of a constant or a global may be huge. An unknown op has no constraints.
        if op.name.endswith((".constant", ".global")) or not (op.is_registered or self._meanings.stands_alone(op)):
            return None
        if (key := _signature(op)) not in self._known:
            failures = self._failures(op)
            self._known[key] = (failures.certain[0], failures.has_ub()) if failures and failures.certain else None
        return self._known[key]

    def _failures(self, op: ir.Op) -> Failures | None:
        with suppress(ir.Unsupported):
            return Failures(op, self._meanings) if self._meanings.stands_alone(op) else None
        return None

    def _fatal_use(self, op: ir.Op, constraint: Constraint, sure: set[ir.Op]) -> ir.Op | None:
        """An op of every run that has UB because the result is invalid."""
        if constraint.label != RESULT_VALID or len(op.results) != 1:
            return None
        for user in (use.op for use in op.result.uses if use.op in sure):
            if user.name == "func.return" or ((failures := self._failures(user)) and failures.has_ub(op.result)):
                return user
        return None

    def _ops_of_every_run(self, function: ir.Op) -> set[ir.Op]:
        """Those that a run reaches unless it has UB before. Nothing need call a private function."""
        ops: set[ir.Op] = set()
        for op in () if ir.is_private(function) else function.body.ops:
            ops.add(op)
            if any(map(self._may_not_return, op.walk())):
                break
            if op.name == "scf.forall" and _has_threads(view := ir.Forall.of(op)):
                ops.update(view.body.ops, view.insertions)
        return ops

    def _may_not_return(self, op: ir.Op) -> bool:
        if op.name in ("cf.assert", "scf.while") or self._meanings.is_defined(op):
            return True
        return op.name not in (
            *ir.TERMINATORS,
            "linalg.index",
            "memref.get_global",
        ) and not self._meanings.stands_alone(op)


def _has_threads(view: ir.Forall) -> bool:
    bounds = zip(view.lower, view.upper)
    return all(isinstance(lower, int) and isinstance(upper, int) and lower < upper for lower, upper in bounds)


def _signature(op: ir.Op) -> Hashable:
    """All that the encoding of an isolated op depends on. A large file has few of them."""
    masking = ir.Masking.of(op) if op.name.startswith("vector.") else None
    values = [*op.operands, *op.results, *([masking.mask] if masking else ())]
    for block in op.blocks:
        values += [*block.arguments, *(value for last in block.ops[-1:] for value in last.operands)]
    firsts: dict[ir.Value, int] = {}
    types = tuple((value.type, firsts.setdefault(value, len(firsts))) for value in values)
    return op.name, len(op.operands), types, tuple(ir.attribute_texts_apart(op).items())


def _message(op: ir.Op, constraint: Constraint) -> str:
    if constraint.label == RESULT_VALID:
        return f"{op.name} gives an invalid value on every input"
    return f"{op.name} requires that {constraint.sentence}, which its types and attributes rule out"
