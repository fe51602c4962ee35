"""Nothing is to be proved of a source that breaks a validity rule."""

from collections.abc import Iterable

from sliceproof_ref.verifier import diagnose
from sliceproof_spec import ir

from ..batch import giving
from ..prover.modules import about
from ..results import Result, Verdict
from ..workers.jobs import Task


def unless_invalid(source: ir.Module, tasks: Iterable[Task[Result]]) -> list[Task[Result]]:
    """The tasks, with `error` in place of the proof of each function that is invalid or calls one that is."""
    functions = source.functions
    errors = [found for found in diagnose(source) if found.severity == "error" and found.function]
    first_in = {functions[error.function]: number for number, error in reversed(list(enumerate(errors)))}

    def checked(task: Task[Result]) -> Task[Result]:
        function = functions.get(task.subject.function)
        reached = ir.referenced(function) if function and errors else {}
        numbers = [first_in[symbol] for symbol in reached if symbol in first_in]
        if function is None or not numbers:
            return task
        error = errors[min(numbers)]
        notes = (f"{note.location}: {note.message}" for note in error.notes)
        reason = "; ".join([f"the source is invalid: {error.location}: {error.message} [{error.label}]", *notes])
        return giving(about(Result(verdict=Verdict.ERROR, reason=reason), task.subject.function, function))

    return [checked(task) for task in tasks]
