"""What the wheel offers besides the IR."""

from pathlib import Path

from iree.compiler import _mlir_libs


def embedded_opt() -> str:
    """The path of the `mlir-opt`-like program that comes with the bindings."""
    return str(Path(_mlir_libs.__file__).with_name("iree-opt"))


def skip_dialect_modules() -> None:
    """Stop the bindings from importing a Python module for each dialect that they meet, which outlasts a small proof.

    This affects the whole process, so it is for the command and not for the library.
    """
    _mlir_libs._mlir.globals.dialect_search_modules = []
