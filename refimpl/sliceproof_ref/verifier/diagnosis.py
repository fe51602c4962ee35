"""Runs every check."""

from dataclasses import replace

from sliceproof_spec import ir

from ..analysis.calls import function_of
from .diagnostics import Diagnostic
from .rejections import labelled
from .single_ops import check_op
from .uniqueness import check_uniqueness


def diagnose(module: ir.Module) -> list[Diagnostic]:
    """What is wrong with a module that MLIR's verifier accepts, in the order of the text."""
    ops = list(module.op.walk())
    found = [(function_of(op), diagnostic) for op in ops for diagnostic in check_op(op)]
    found += check_uniqueness(ops)
    paths = {function: path for path, function in module.functions.items()}
    diagnostics = (replace(diagnostic, function=paths.get(function, "")) for function, diagnostic in found)
    return sorted(diagnostics, key=lambda diagnostic: (diagnostic.location.line, diagnostic.location.column))


def diagnose_source(source: ir.Source) -> list[Diagnostic]:
    """MLIR's first objection to the text, or if it has none, ours."""
    try:
        module = ir.parse(source)
    except ir.OldSyntax:
        raise  # it is unreadable, and may well be valid
    except ir.InvalidIR as error:
        return [labelled(error, source)]
    return diagnose(module)
