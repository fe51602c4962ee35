"""Where the wheel keeps its own copy of upstream's passes."""

import os
from pathlib import Path

from iree.compiler import _mlir_libs


def embedded_opt() -> str:
    """The path of the `mlir-opt`-like program that comes with the bindings."""
    return str(Path(_mlir_libs.__file__).with_name("iree-opt.exe" if os.name == "nt" else "iree-opt"))
