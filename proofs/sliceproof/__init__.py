"""Prove or refute rewrites of MLIR tensor programs."""

from sliceproof_ref.verifier import Diagnostic, Note
from sliceproof_spec.ir import InputError, Location, Source, Unsupported

from .checking import check, compare
from .contracts import prove_subset_model
from .optimizing import opt
from .options import Options
from .proving import prove
from .results import Counterexample, Inferred, Precondition, Result, Verdict
from .running import run
from .validity.cases import InvalidProgram
from .verifying import counterexamples, verify

__all__ = [
    "Counterexample",
    "Diagnostic",
    "Inferred",
    "InputError",
    "InvalidProgram",
    "Location",
    "Note",
    "Options",
    "Precondition",
    "Result",
    "Source",
    "Unsupported",
    "Verdict",
    "check",
    "compare",
    "counterexamples",
    "opt",
    "prove",
    "prove_subset_model",
    "run",
    "verify",
]
