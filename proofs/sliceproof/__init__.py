"""Prove or refute rewrites of MLIR tensor programs."""

from importlib import import_module
from typing import TYPE_CHECKING

from sliceproof_ref.verifier import Diagnostic, Note
from sliceproof_spec.ir import InputError, Location, Source, Unsupported

from .checking import check, compare
from .optimizing import opt
from .options import Options
from .results import Counterexample, Inferred, Precondition, Result, Verdict
from .running import run

# `check` and `compare` run on every commit, and should not wait for these to load.
_LAZY = {
    "Finding": ".hunter.outcomes",
    "InvalidProgram": ".validity.cases",
    "Tally": ".hunter.outcomes",
    "counterexamples": ".verifying",
    "hunt": ".hunting",
    "prove": ".proving",
    "prove_subset_model": ".contracts",
    "verify": ".verifying",
}

if TYPE_CHECKING:
    from .contracts import prove_subset_model
    from .hunter.outcomes import Finding, Tally
    from .hunting import hunt
    from .proving import prove
    from .validity.cases import InvalidProgram
    from .verifying import counterexamples, verify
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


__all__ = [
    "Counterexample",
    "Diagnostic",
    "Finding",
    "Inferred",
    "InputError",
    "InvalidProgram",
    "Location",
    "Note",
    "Options",
    "Precondition",
    "Result",
    "Source",
    "Tally",
    "Unsupported",
    "Verdict",
    "check",
    "compare",
    "counterexamples",
    "hunt",
    "opt",
    "prove",
    "prove_subset_model",
    "run",
    "verify",
]
