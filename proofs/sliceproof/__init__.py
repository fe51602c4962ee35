"""Prove or refute rewrites of MLIR tensor programs."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported when it is first used, so that a command loads only what it needs.
_LAZY = {
    "Counterexample": ".results",
    "Diagnostic": "sliceproof_ref.verifier",
    "Explanation": ".explainer.findings",
    "Finding": ".hunter.outcomes",
    "Inferred": ".results",
    "InputError": "sliceproof_spec.ir",
    "InvalidProgram": ".validity.cases",
    "Leftover": ".explainer.findings",
    "Location": "sliceproof_spec.ir",
    "Note": "sliceproof_ref.verifier",
    "Options": ".options",
    "Precondition": ".results",
    "Result": ".results",
    "Source": "sliceproof_spec.ir",
    "Tally": ".hunter.outcomes",
    "Totals": ".explainer.findings",
    "Unsupported": "sliceproof_spec.ir",
    "Verdict": ".results",
    "assert_refines": ".asserting",
    "check": ".checking",
    "compare": ".checking",
    "counterexamples": ".verifying",
    "explain": ".explaining",
    "hunt": ".hunting",
    "opt": ".optimizing",
    "prove": ".proving",
    "prove_subset_model": ".contracts",
    "run": ".running",
    "verify": ".verifying",
}

if TYPE_CHECKING:
    from sliceproof_ref.verifier import Diagnostic, Note
    from sliceproof_spec.ir import InputError, Location, Source, Unsupported

    from .asserting import assert_refines
    from .checking import check, compare
    from .contracts import prove_subset_model
    from .explainer.findings import Explanation, Leftover, Totals
    from .explaining import explain
    from .hunter.outcomes import Finding, Tally
    from .hunting import hunt
    from .optimizing import opt
    from .options import Options
    from .proving import prove
    from .results import Counterexample, Inferred, Precondition, Result, Verdict
    from .running import run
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
    "Explanation",
    "Finding",
    "Inferred",
    "InputError",
    "InvalidProgram",
    "Leftover",
    "Location",
    "Note",
    "Options",
    "Precondition",
    "Result",
    "Source",
    "Tally",
    "Totals",
    "Unsupported",
    "Verdict",
    "assert_refines",
    "check",
    "compare",
    "counterexamples",
    "explain",
    "hunt",
    "opt",
    "prove",
    "prove_subset_model",
    "run",
    "verify",
]
