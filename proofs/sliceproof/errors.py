"""How an exception is told to the user."""

import traceback
from pathlib import Path

from sliceproof_spec import ir

from .results import Verdict


def verdict_of(error: ir.LocatedError) -> Verdict:
    return Verdict.UNSUPPORTED if isinstance(error, ir.Unsupported) else Verdict.ERROR


def described(error: BaseException) -> str:
    """Its type, the place that raised it, and its message."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"


def our_fault(error: Exception) -> str:
    return f"a fault in sliceproof, not in the input: {described(error)}"
