"""The validity rules, checked without a solver."""

from .diagnosis import diagnose, diagnose_source
from .diagnostics import Diagnostic, Note
from .rejections import MLIR_WORDING

__all__ = ["MLIR_WORDING", "Diagnostic", "Note", "diagnose", "diagnose_source"]
