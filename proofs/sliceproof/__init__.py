"""Prove or refute rewrites of MLIR tensor programs."""

from sliceproof_spec.ir import InputError, Source, Unsupported

from .checking import check, compare
from .optimizing import opt
from .options import Options
from .results import Counterexample, Result, Verdict
from .running import run

__all__ = [
    "Counterexample",
    "InputError",
    "Options",
    "Result",
    "Source",
    "Unsupported",
    "Verdict",
    "check",
    "compare",
    "opt",
    "run",
]
