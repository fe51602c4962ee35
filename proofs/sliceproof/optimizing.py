"""`opt`: the reference passes, by `mlir-opt`'s flags."""

from collections import deque
from collections.abc import Sequence

from sliceproof_ref.passes import PASSES, Pass
from sliceproof_spec import ir

from .files import File, read

ELIMINATE = "--eliminate-empty-tensors"


def opt(file: File, passes: Sequence[str], *, split_input_file: bool = False) -> str:
    """The text of the file after the passes. Raises `InputError` for a bad file or flag."""
    source = read(file)
    chunks = source.chunks() if split_input_file else [source]
    return "// -----\n".join(str(run_passes(ir.parse(chunk), passes)) for chunk in chunks)


def reference_passes(flags: Sequence[str]) -> list[Pass]:
    for flag in flags:
        if not flag.startswith("-") or flag.lstrip("-") not in PASSES:
            known = ", ".join(f"--{name}" for name in PASSES)
            raise ir.InputError(ir.Location(flag), f"not a reference pass; those are {known}")
    return [PASSES[flag.lstrip("-")] for flag in flags]


def run_passes(module: ir.Module, flags: Sequence[str]) -> ir.Module:
    for run_pass in reference_passes(flags):
        deque(run_pass(module), maxlen=0)
    ir.verify(module)
    return module
