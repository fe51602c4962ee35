"""The validity rules, checked without a solver."""

from .diagnosis import diagnose, diagnose_source
from .diagnostics import Diagnostic, Note
from .rejections import MLIR_WORDING
