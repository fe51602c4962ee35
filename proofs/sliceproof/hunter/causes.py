"""Names what a finding has in common with others of the same fault. It is a heuristic, used only for grouping."""

from collections import deque

from sliceproof_ref.passes import GUARDS, Candidate, eliminate_empty_tensors
from sliceproof_ref.passes.elimination import loan_guards
from sliceproof_spec import ir

from ..options import ELIMINATE
from .edits import body_ops
from .trials import Trial

_COMMONPLACE = ("func.func", "func.return", "scf.yield", "scf.forall.in_parallel", "cf.assert", "vector.print")
_INTERCHANGEABLE = ("linalg.fill", "tensor.insert", "tensor.extract", "tensor.dim", "tensor.cast", "tensor.empty")


def missing_guards(trial: Trial, flags: tuple[str, ...]) -> list[str]:
    """If an elimination is at fault, the guards by which the reference pass refuses to do the same."""
    suspects = [trial.result.culprit] if trial.result.culprit else flags
    if ELIMINATE not in suspects or trial.result.counterexample is None:
        return []
    refusing = set()
    # Several guards may refuse one rewrite. Those on buffers best explain a clobber, and those on sizes seldom UB.
    check = trial.result.counterexample.check
    is_clobber, ordered = check not in ("ub", "shape", "effects"), GUARDS[::-1] if check == "ub" else GUARDS
    guards = sorted(ordered, key=lambda guard: (guard.__module__ == loan_guards.__name__) != is_clobber)

    def all_guards(candidate: Candidate) -> bool:
        guard = next((guard for guard in guards if not guard(candidate)), None)
        refusing.update([guard.__name__] if guard else [])
        return guard is None

    deque(eliminate_empty_tensors(trial.source.clone(), [all_guards]), maxlen=0)
    return sorted(refusing)


def likeness(trial: Trial, flags: tuple[str, ...]) -> str:
    """For a program that is not yet reduced, where most ops are beside the point."""
    example = trial.result.counterexample
    at_fault = example.op.rpartition(" ")[2] if example else ""
    rough = _lack(missing_guards(trial, flags)) or f"{trial.symptom} {at_fault}".strip()
    # A run that stops cannot be confirmed natively, and must not crowd out those that can.
    return f"{rough} at a stop" if example and example.source["stop"] else rough


def cause(trial: Trial, flags: tuple[str, ...]) -> str:
    """For a reduced program."""
    if lack := _lack(missing_guards(trial, flags)):
        return lack
    if trial.result.counterexample is None:
        return str(trial.symptom)
    features = sorted({feature for op in body_ops(trial.source) for feature in _features(op)})
    return f"{trial.symptom} with {', '.join(features) or 'no op of note'}"


def _lack(guards: list[str]) -> str | None:
    return f"no guard {' or '.join(guards)}" if guards else None


def _features(op: ir.Op) -> list[str]:
    is_scalar = op.name.startswith("arith.") and not any(ir.is_tensor(result.type) for result in op.results)
    if is_scalar or op.name in (*_COMMONPLACE, *_INTERCHANGEABLE, "arith.constant"):
        return []
    name = "slice" if op.name.endswith("_slice") else op.name.rpartition(".")[2]
    has_odd_stride = any(stride <= 0 for stride in op.attribute("static_strides", ()))  # a dynamic one counts too
    return [name, "odd stride"] if has_odd_stride else [name]
