"""Measures speed as ratios within one run.

Times are the CPU seconds of whole processes and their children, the least of a few repetitions.
"""

import argparse
import gc
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from .costs import BUFFERIZE, ELIMINATE, SLICEPROOF, cost, show
from .growth import logs, modules
from .programs import MODELS, SHAPES, chain, elimination_pair, nest, tiling
from .suites import lit

BATCH = 100


def write_pairs(folder, shapes, wrong):
    folder.mkdir()
    for variant in range(BATCH):
        texts = elimination_pair(shapes[variant % len(shapes)], variant, wrong)
        for side, text in zip(("src", "tgt"), texts):
            (folder / f"{variant}.{side}.mlir").write_text(text)
    return folder


def pairs(scratch, mlir_opt):
    def per_pair(name, shapes, wrong=False, repeat=3):
        return (
            cost(
                [*SLICEPROOF, "compare", "-j1", write_pairs(scratch / name, shapes, wrong)], int(wrong), repeat
            ).seconds
            / BATCH
        )

    right, wrong = per_pair("right", list(SHAPES.values())), per_pair("wrong", list(SHAPES.values()), wrong=True)
    source, target = scratch / "right" / "0.src.mlir", scratch / "right" / "0.tgt.mlir"
    opt = cost([mlir_opt, ELIMINATE, source], repeat=10).seconds
    show(f"A right pair in a batch of {BATCH}, against one `mlir-opt` run", f"{right / opt:.2f}", "0.35")
    show("A wrong pair, shrunk and replayed, against one `mlir-opt` run", f"{wrong / opt:.2f}", "2")
    largest = per_pair("wrong_large", [SHAPES["1024x1024"]], wrong=True, repeat=1)
    show("The same, with every pair 1024x1024", f"{largest / opt:.2f}", "2")
    imports = cost([sys.executable, "-c", "import z3, iree.compiler.ir"], repeat=10).seconds
    whole = cost([*SLICEPROOF, "compare", source, target], repeat=10).seconds
    show("One small pair, whole process, against importing Z3 and MLIR", f"{whole / imports:.2f}", "1.5")
    large, small = (per_pair(name, [SHAPES[name]]) for name in ("1024x1024", "8"))
    show("1024x1024 against 8 elements", f"{large / small:.2f}", "1.2")


def tilings(scratch):
    for verb, wrong in (("Proving a", False), ("Refuting a wrong", True)):
        seconds = []
        for size in (64, 4096):
            files = [scratch / f"tiling{size}.{side}.mlir" for side in ("src", "tgt")]
            for file, text in zip(files, tiling(size, wrong)):
                file.write_text(text)
            seconds.append(cost([*SLICEPROOF, "compare", *files], status=int(wrong)).seconds)
        show(f"{verb} tiling of a matmul at 4096, against 64", f"{seconds[1] / seconds[0]:.2f}", "1.5")


def nests(scratch, mlir_opt):
    seconds = []
    for depth in (3, 12):
        (file := scratch / f"nest{depth}.mlir").write_text(nest(depth))
        seconds.append(cost([*SLICEPROOF, "check", file, "--using", mlir_opt, "--", ELIMINATE, BUFFERIZE]).seconds)
    show("Twelve nested dynamic loops against three, with bufferization", f"{seconds[1] / seconds[0]:.1f}", "6")


def models(mlir_opt):
    for name, flags, ratio, seconds in (
        ("elimination", [ELIMINATE], 5, 5),
        ("with bufferization", [ELIMINATE, BUFFERIZE], 5, 30),
        ("down to branches", [ELIMINATE, BUFFERIZE, "--convert-linalg-to-loops", "--convert-scf-to-cf"], 4, 30),
    ):
        small, large = (
            cost([*SLICEPROOF, "check", MODELS / f"decoder_{layers}.mlir", "--using", mlir_opt, "--", *flags], repeat=1)
            for layers in (3, 12)
        )
        ratios = f"{large.seconds / small.seconds:.1f} in time, {large.megabytes / small.megabytes:.1f} in memory"
        show(f"`decoder_12` against `decoder_3`, {name}", ratios, ratio)
        show(f"`decoder_12`, {name}", f"{large.seconds:.1f} s, {large.megabytes:.0f} MB", f"{seconds} s, 1 GB")


def planted(scratch):
    head, _, tail = (source := MODELS / "decoder_12.mlir").read_text().rpartition("arith.addf")
    (target := scratch / "planted.mlir").write_text(f"{head}arith.subf{tail}")
    spent = cost([*SLICEPROOF, "compare", source, target], status=1, repeat=1)
    show("Refuting a fault in its last layer", f"{spent.seconds:.0f} s, {spent.megabytes:.0f} MB", "60 s, 4 GB")


def chains():
    # Imported last, since a child's peak memory counts that of its parent.
    import sliceproof
    from sliceproof.prover.decision import decide
    from sliceproof.workers import runtime
    from sliceproof_ref.passes import eliminate_empty_tensors
    from sliceproof_spec import ir
    from sliceproof_spec.refinement.statement import Pair

    def seconds(length):
        source, module = ir.parse(chain(length)), ir.parse(chain(length))
        gc.collect()  # or it would pay for the garbage of the one before
        start = time.process_time()
        assert len(list(eliminate_empty_tensors(module))) == length
        middle = time.process_time()
        with runtime.proving():  # as a worker does
            pair = Pair(source.functions["@f"], module.functions["@f"])
            assert decide(pair, sliceproof.Options(timeout=600)).verdict == "proved"
        return middle - start, time.process_time() - middle

    # The short ones stand around the long one and take as long in all, so that a change of load hits both alike.
    _, *short = [seconds(100) for _ in range(6)]  # the first warms up
    long = seconds(1000)
    short += [seconds(100) for _ in range(5)]
    of_pass, of_proof = (10 * one / sum(ten) for one, ten in zip(long, zip(*short)))
    show("A chain of 1,000 eliminations against 100: the reference pass", f"{of_pass:.1f}", "11")
    show("The same: its proof", f"{of_proof:.1f}", "12")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("mlir_opt", nargs="?", default="mlir-opt-22", metavar="MLIR-OPT")
    parser.add_argument("--lit", type=Path, metavar="FOLDER", help="also measure `check --lit` and `--cache` on these")
    parser.add_argument("--only", action="append", metavar="NAME", help="take only these measures")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, mlir_opt = Path(folder), arguments.mlir_opt
        measures = {
            "pairs": partial(pairs, scratch, mlir_opt),
            "tilings": partial(tilings, scratch),
            "nests": partial(nests, scratch, mlir_opt),
            "models": partial(models, mlir_opt),
            "planted": partial(planted, scratch),
            "modules": partial(modules, scratch, mlir_opt),
            "logs": partial(logs, scratch, mlir_opt),
            **({"lit": partial(lit, scratch, mlir_opt, arguments.lit)} if arguments.lit else {}),
            "chains": chains,
        }
        if set(arguments.only or ()) - measures.keys():
            parser.error(f"the measures are {', '.join(measures)}")
        # An installed package has its bytecode cached, whatever this environment says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the command sets this, so the bare imports get it too
        os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
        (empty := scratch / "empty.mlir").touch()
        cost([*SLICEPROOF, "check", empty], repeat=1)  # writes most of the bytecode
        print("| Measure | Figure | Goal |\n|---|---|---|")
        for name, measure in measures.items():
            if name in (arguments.only or measures):
                measure()


main()
