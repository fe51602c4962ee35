"""The Winograd ops mean what MLIR decomposes them to, in the interpreter and in a proof."""

import numpy as np
import pytest

import sliceproof
from sliceproof import Source
from sliceproof.native import Toolchain
from sliceproof.passes.programs import Program
from sliceproof_ref.interpreter import execute
from sliceproof_spec import ir
from tests.conformance.boundaries.winograd import transform

DECOMPOSE = ["--test-linalg-transform-patterns=test-decompose-winograd-ops"]
SIZES = {"F_2_3": (2, 3), "F_4_3": (4, 3), "F_2_5": (2, 5)}


def program(name: str, fmr: str, element: str = "f32", axes: str = "hw") -> str:
    (m, r), (across, width) = (SIZES[fmr] if axis in axes else (1, 1) for axis in "hw")
    tiles = (m + r - 1, across + width - 1, 2, 1, 1, 2)
    shapes = {
        "filter": ((2, r, width, 1), (*tiles[:2], 1, 2)),
        "input": ((1, 2 * m + r - 1, tiles[1], 2), tiles),
        "output": (tiles, (1, 2 * m, across, 2)),
    }
    source, dest = (f"tensor<{'x'.join(map(str, shape))}x{element}>" for shape in shapes[name])
    return f"func.func @{name}(%t: {source}, %d: {dest}) -> {dest} {{ {transform(name, fmr, source, dest)} }}\n"


def decomposed(toolchain: Toolchain, text: str) -> ir.Module:
    return Program(str(toolchain.opt), 60).transform(ir.parse(text), DECOMPOSE)


@pytest.mark.parametrize("fmr", SIZES)
@pytest.mark.parametrize(("element", "axes"), [("f32", "hw"), ("f16", "h"), ("bf16", "w")])
def test_the_interpreter_gives_the_same_bits(toolchain: Toolchain, fmr: str, element: str, axes: str) -> None:
    text = "".join(program(name, fmr, element, axes) for name in ("filter", "input", "output"))
    targets, random = decomposed(toolchain, text).functions, np.random.default_rng(0)
    for path, source in ir.parse(text).functions.items():
        assert "winograd" not in targets[path].text
        inputs = [random.uniform(-2, 2, argument.shaped_type.dims).tolist() for argument in source.body.arguments]
        ours, theirs = (execute(function, inputs).results[0].array for function in (source, targets[path]))
        assert ours.same(theirs).all(), path


@pytest.mark.parametrize(("name", "fmr"), [("filter", "F_2_5"), ("input", "F_2_3"), ("output", "F_4_3")])
@pytest.mark.parametrize(("change", "verdict"), [("dense<[[", "proved"), ("dense<[[-", "refuted")])
def test_a_decomposition(toolchain: Toolchain, name: str, fmr: str, change: str, verdict: str) -> None:
    text = program(name, fmr, axes="hw" if name == "filter" else "h")
    target = str(decomposed(toolchain, text)).replace("dense<[[", change, 1).replace("--", "")
    assert [result.verdict for result in sliceproof.compare(Source(text), Source(target))] == [verdict]


@pytest.mark.parametrize(("row", "verdict"), [(2, "proved"), (1, "refuted")])
def test_a_tile(row: int, verdict: str) -> None:
    image, part, whole, tile = (
        f"tensor<{shape}xf32>" for shape in ("1x6x4x1", "1x4x4x1", "4x4x2x1x1x1", "4x4x1x1x1x1")
    )
    head = f"func.func @f(%i: {image}, %w: {whole}, %d: {tile}) -> {tile} {{"
    source = f"""{head} %a = linalg.winograd_input_transform fmr(F_2_3) ins(%i : {image}) outs(%w : {whole}) -> {whole}
        %r = tensor.extract_slice %a[0, 0, 1, 0, 0, 0] [4, 4, 1, 1, 1, 1] [1, 1, 1, 1, 1, 1] : {whole} to {tile} return %r : {tile} }}"""
    target = f"""{head} %t = tensor.extract_slice %i[0, {row}, 0, 0] [1, 4, 4, 1] [1, 1, 1, 1] : {image} to {part}
        {transform("input", "F_2_3", part, tile)} }}"""
    assert [result.verdict for result in sliceproof.compare(Source(source), Source(target))] == [verdict]


@pytest.mark.parametrize(("reassociate", "verdict"), [(False, "refuted"), (True, "unsupported")])
def test_in_place_of_a_convolution(toolchain: Toolchain, reassociate: bool, verdict: str) -> None:
    image, filters, result = "tensor<1x6x6x2xf32>", "tensor<1x3x3x2xf32>", "tensor<1x4x4x1xf32>"
    text = f"""func.func @f(%i: {image}, %f: {filters}, %d: {result}) -> {result} {{
        %r = linalg.conv_2d_nhwc_fhwc ins(%i, %f : {image}, {filters}) outs(%d : {result}) -> {result} return %r : {result} }}"""
    flags = ["--test-linalg-transform-patterns=test-winograd-conv2d"]
    target = Program(str(toolchain.opt), 60).transform(ir.parse(text), flags)
    (outcome,) = sliceproof.compare(
        Source(text), Source(str(target)), options=sliceproof.Options(reassociate=reassociate)
    )
    assert outcome.verdict == verdict
