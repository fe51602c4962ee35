"""The programs of one rule as a lit test."""

from collections.abc import Sequence

from sliceproof_ref.verifier import MLIR_WORDING
from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..report.lit import lit_test
from .checking import check_source
from .programs import InvalidProgram

_RUN = "mlir-opt %s --split-input-file --verify-diagnostics"
# MLIR reports these twice: what differs, and then that something does.
_SECOND_ERRORS = dict.fromkeys(
    ("to_tensor.same_element_type", "to_tensor.same_dimensions"), "specified tensor and buffer types match"
)


def rule_test(programs: Sequence[InvalidProgram], extensions: Extensions) -> str:
    parts = []
    for program in programs:
        parts.append(f"// Breaks {program.label} alone: {program.variant}.\n{_with_expectation(program, extensions)}")
        parts += (f"// A nearest valid neighbour.\n{text}" for text in program.neighbours)
    is_downstream = any(map(extensions.gives_meaning, (program.op for program in programs)))
    return lit_test([_RUN + " --allow-unregistered-dialect" * is_downstream], [], "\n// -----\n\n".join(parts))


def _with_expectation(program: InvalidProgram, extensions: Extensions) -> str:
    error, *_ = check_source(ir.Source(program.text), extensions)
    # Where MLIR has no message yet, any will do.
    words = next((words for words in MLIR_WORDING.get(program.label, ()) if words in error.message), "")
    lines = program.text.splitlines(keepends=True)
    culprit = lines[error.location.line - 1]
    indent = culprit.removesuffix(culprit.lstrip())
    expected = [words, _SECOND_ERRORS[program.label]] if program.label in _SECOND_ERRORS else [words]
    for distance, message in enumerate(reversed(expected), start=1):
        lines.insert(error.location.line - 1, f"{indent}// expected-error @+{distance} {{{{{message}}}}}\n")
    return "".join(lines)
