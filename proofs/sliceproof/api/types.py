"""The public types that the other two packages define. A lazy import reaches only modules of this one."""

from sliceproof_ref.verifier import Diagnostic, Note
from sliceproof_spec.ir import InputError, Location, Source, Unsupported

__all__ = ["Diagnostic", "InputError", "Location", "Note", "Source", "Unsupported"]
