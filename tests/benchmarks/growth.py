"""How the time grows with the number of functions."""

from .costs import SLICEPROOF, cost, show
from .programs import callers, foldable_functions, many_functions

FEW, MANY = 100, 1000
_DUMPING = [
    "--pass-pipeline=builtin.module(func.func(cse,canonicalize))",
    "--mlir-print-ir-after-all",
    "--mlir-disable-threading",
]


def _tenfold(measure, arguments_for):
    few, many = (cost([*SLICEPROOF, *arguments_for(count)], repeat=1).seconds for count in (FEW, MANY))
    show(measure, f"{many / few:.1f}", "11")


def _written(path, text):
    path.write_text(text)
    return path


def modules(scratch, mlir_opt):
    def files(count):
        return [
            _written(scratch / f"many.{side}.mlir", text) for side, text in zip(("src", "tgt"), many_functions(count))
        ]

    def with_calls(count):
        return [
            "check",
            "-j1",
            _written(scratch / "calls.mlir", callers(count)),
            "--using",
            mlir_opt,
            "--",
            "--canonicalize",
        ]

    _tenfold(
        f"{MANY:,} functions in one module against {FEW}: `compare`", lambda count: ["compare", "-j1", *files(count)]
    )
    _tenfold("The same: `check` with the reference pass", lambda count: ["check", "-j1", files(count)[0]])
    _tenfold("The same: `check` with `mlir-opt`, and a callee for each", with_calls)


def logs(scratch, mlir_opt):
    def arguments_for(count):
        source = _written(scratch / "dumped.mlir", foldable_functions(count))
        with (scratch / "dumps.log").open("w") as log:
            cost([mlir_opt, source, *_DUMPING], repeat=1, stderr=log)
        return ["compare", "-j1", "--dumps", log.name]

    _tenfold(f"{MANY:,} functions in one log of dumps against {FEW}", arguments_for)
