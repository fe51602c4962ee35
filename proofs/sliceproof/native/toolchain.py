"""`mlir-runner`, and the `mlir-opt` and libraries that belong to it."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from sliceproof_spec import ir

from ..passes.programs import Program

_RUNNERS = ("mlir-runner-22", "mlir-runner")
_LIBRARY = "libmlir_c_runner_utils"
_ENVIRONMENT = (("MALLOC_PERTURB_", "165"),)  # so that memory which was never written is not right by luck
_BOUNDARIES = (
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
    # Inferring layouts also changes a callee's memref results, but not the calls.
    " function-boundary-type-conversion=fully-dynamic-layout-map"
)
_TO_LOOPS = (
    "--bufferization-lower-deallocations",
    "--convert-bufferization-to-memref",
    "--convert-linalg-to-loops",
    "--scf-forall-to-for",
)
_PACKING = re.compile(r"\blinalg\.((un)?pack|softmax|winograd_\w+)\b")
_SCRIPT = Path(__file__).with_name("lower_packing.mlir")
# The braces and the quotes let the path hold commas and spaces.
_LOWER_PACKING = (f'--transform-preload-library=transform-library-paths={{"{_SCRIPT}"}}', "--transform-interpreter")
_TO_LLVM = (
    "--lower-vector-multi-reduction",
    "--lower-vector-mask",
    "--convert-vector-to-scf",
    "--memref-expand",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-math-to-funcs",  # not --math-expand-ops: in MLIR 22 it swaps the bounds of math.clampf
    "--arith-expand",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--convert-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
)


class Bufferization(Enum):
    """How tensors become buffers. Upstream's bufferizer has faults either way, but fewer when it always copies."""

    COPYING = f"{_BOUNDARIES} copy-before-write"
    IN_PLACE = _BOUNDARIES


def lowering(bufferization: Bufferization, check_bounds: bool = False, program: str = "") -> list[str]:
    """The flags that take `program` to the LLVM dialect. `check_bounds` makes an access out of bounds abort."""
    # Only where needed, since the path of the script ties a reproducer to this installation.
    packing = _LOWER_PACKING if _PACKING.search(program) else ()
    checks = ["--lower-affine", "--generate-runtime-verification"] if check_bounds else []  # affine.load has no check
    # Under copy-before-write, MLIR 22 may crash or hang on a call that takes tensors.
    inlining = ["--inline=default-pipeline="] if bufferization is Bufferization.COPYING else []
    to_parts = ["--convert-complex-to-standard"] if "complex<" in program else []
    to_buffers = [*packing, *inlining, "--convert-elementwise-to-linalg", bufferization.value]
    return [*to_buffers, *_TO_LOOPS, *checks, *to_parts, *_TO_LLVM]


@dataclass(frozen=True)
class Toolchain:
    runner: Path
    opt: Path
    library: Path

    @classmethod
    def find(cls) -> "Toolchain":
        """Raises `InputError` if there is no usable `mlir-runner`."""
        found = next(filter(None, map(shutil.which, _RUNNERS)), None)
        if found is None:
            advice = "install Debian's mlir-22-tools or conda-forge's mlir"
            raise ir.InputError(ir.Location("mlir-runner"), f"neither {' nor '.join(_RUNNERS)} is on PATH; {advice}")
        runner = Path(found).resolve()
        opt, folder = runner.with_name(runner.name.replace("mlir-runner", "mlir-opt")), runner.parents[1] / "lib"
        if not opt.is_file():
            raise ir.InputError(ir.Location(found), f"its mlir-opt is missing: there is no {opt}")
        libraries = sorted([*folder.glob(f"{_LIBRARY}.so*"), *folder.glob(f"{_LIBRARY}.dylib")])
        if not libraries:
            raise ir.InputError(ir.Location(found), f"its {_LIBRARY} is missing from {folder}")
        return cls(runner, opt, libraries[0])


def runner_flags(entry: str, library: str) -> list[str]:
    return ["-e", entry, "--entry-point-result=void", f"--shared-libs={library}"]


def pipe(command: Sequence[str | Path], text: str, timeout: float) -> subprocess.CompletedProcess[str]:
    tool, *flags = map(str, command)
    return Program(tool, timeout, trusts_flags=False, environment=_ENVIRONMENT).pipe(ir.Source(text, tool), flags)


def complaint(done: subprocess.CompletedProcess[str]) -> str:
    """The first error that a failed program printed."""
    lines = done.stderr.strip().splitlines()
    errors = [line.partition("error: ")[2] for line in lines if "error: " in line]
    return next(iter(errors or lines), f"it failed with status {done.returncode}")
