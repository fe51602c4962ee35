"""Nothing is to be proved of a source that breaks a validity rule."""

from collections.abc import Iterator

from sliceproof_ref.verifier import diagnose
from sliceproof_spec import ir

from ..results import Result, Verdict
from .modules import about, referenced


def unless_invalid(source: ir.Module, results: Iterator[Result]) -> Iterator[Result]:
    """The results, with `error` for each function that is invalid or calls one that is."""
    functions = source.functions
    errors = [found for found in diagnose(source) if found.severity == "error" and found.function]
    for result in results:
        function = functions.get(result.function)
        reached = referenced(function) if function and errors else {}
        error = next((error for error in errors if functions[error.function] in reached), None)
        if function is None or error is None:
            yield result
            continue
        notes = (f"{note.location}: {note.message}" for note in error.notes)
        reason = "; ".join([f"the source is invalid: {error.location}: {error.message} [{error.label}]", *notes])
        yield about(Result(verdict=Verdict.ERROR, reason=reason), result.function, function)
