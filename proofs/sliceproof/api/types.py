"""The public types that the other two packages define. A lazy import reaches only modules of this one."""

from sliceproof_ref.verifier.diagnostics import Diagnostic, Note
from sliceproof_spec.ir.errors import InputError, Location, Unsupported
from sliceproof_spec.ir.source import Source

__all__ = ["Diagnostic", "InputError", "Location", "Note", "Source", "Unsupported"]
