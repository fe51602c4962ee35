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
    "assert_refines": ".api.assert_refines",
    "check": ".api.check",
    "compare": ".api.compare",
    "counterexamples": ".api.counterexamples",
    "explain": ".api.explain",
    "hunt": ".api.hunt",
    "opt": ".api.opt",
    "prove": ".api.prove",
    "prove_subset_model": ".api.prove_subset_model",
    "run": ".api.run",
    "verify": ".api.verify",
}

if TYPE_CHECKING:
    from sliceproof_ref.verifier import Diagnostic, Note
    from sliceproof_spec.ir import InputError, Location, Source, Unsupported

    from .api.assert_refines import assert_refines
    from .api.check import check
    from .api.compare import compare
    from .api.counterexamples import counterexamples
    from .api.explain import explain
    from .api.hunt import hunt
    from .api.opt import opt
    from .api.prove import prove
    from .api.prove_subset_model import prove_subset_model
    from .api.run import run
    from .api.verify import verify
    from .explainer.findings import Explanation, Leftover, Totals
    from .hunter.outcomes import Finding, Tally
    from .options import Options
    from .results import Counterexample, Inferred, Precondition, Result, Verdict
    from .validity.cases import InvalidProgram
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
