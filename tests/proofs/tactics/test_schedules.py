"""What mlir-opt makes of a schedule is proved at every size, and refuted once a fault is planted in it."""

import re
import subprocess
from functools import cache
from typing import NamedTuple

import pytest

import sliceproof
from sliceproof_spec import ir
from sliceproof_spec.refinement.freedoms import REGROUPED

from .payloads import attention, convolution, dense_layer, generic, matmul, moments, row_sums, softmax

OP, FOR = "!transform.any_op", '!transform.op<"scf.for">'
ANY, UNEVEN = ("?", "?", "?"), (250, 500, 130)


def step(text, results, operand=OP):
    """Its results are `%<name>#0`, `%<name>#1`, ..."""
    name, _, op = text.partition(" = ")
    return f"{name}:{results} = transform.{op} : ({operand}) -> ({', '.join([OP] * results)})\n"


def match(name, handle="%op"):
    return step(f'{handle} = structured.match ops{{["{name}"]}} in %root', 1)


def tile(*sizes, of="%op", handle="%tiled", how="tile_using_for", options=""):
    return step(f"{handle} = structured.{how} {of} tile_sizes {list(sizes)} {options}", 1 + sum(map(bool, sizes)))


def threads(*sizes):
    return step(f"%tiled = structured.tile_using_forall %op tile_sizes {list(sizes)}", 2)


def on_loop(number, op, results):
    return f"%for = transform.cast %tiled#{number} : {OP} to {FOR}\n" + step(f"%new = loop.{op} %for", results, FOR)


MATMUL = match("linalg.matmul")
SPLIT_SUMS = match("linalg.generic") + step("%r = structured.tile_reduction_using_for %op by tile_sizes = [0, 8]", 4)
PAD = step(
    "%p = structured.pad %tiled#0 {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [0, 1, 2]}", 3
)
HOIST_PAD = step("%pad = get_producer_of_operand %p#0[0]", 1) + step("%h = structured.hoist_pad %pad by 1 loops", 1)
FUSE_MATMUL = f"{MATMUL.replace('%op', '%m')}%f:2 = transform.structured.fuse_into_containing_op %m into %tiled#1 : ({OP}, {OP}) -> ({OP}, {OP})\n"
VECTORIZE = match("func.func", "%f") + step("%v = structured.vectorize_children_and_apply_patterns %f", 1)
OUTER_PRODUCTS = f"""{VECTORIZE}
    transform.apply_patterns to %v {{ transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct" }} : {OP}
"""
TO_LOOPS = "--convert-linalg-to-loops"


class Schedule(NamedTuple):
    source: str
    script: str
    fault: tuple[str, str]
    """A pattern in the target, and what its first match becomes."""
    passes: tuple[str, ...] = ()


SCHEDULES = {
    "two levels": Schedule(
        matmul(*UNEVEN),
        MATMUL + tile(64, 64, 32) + tile(8, 8, 4, of="%tiled#0", handle="%inner"),
        ("to %c130", "to %c64"),
    ),
    "interchange": Schedule(
        matmul(*ANY), MATMUL + tile(32, 32, 16, options="interchange = [2, 0, 1]"), ("step %c16", "step %c32")
    ),
    "peeling": Schedule(
        matmul(*ANY), MATMUL + tile(32, 32, 16) + on_loop(3, "peel", 2), (r"(= %2 to .*?= )%3", r"\1%arg6")
    ),
    "unrolling": Schedule(
        matmul(*UNEVEN),
        MATMUL + tile(32, 32, 16) + f"transform.loop.unroll %tiled#3 {{factor = 2}} : {OP}\n",
        ("to %c128", "to %c32"),
    ),
    "coalescing": Schedule(
        matmul(*UNEVEN), MATMUL + tile(32, 32, 0) + on_loop(1, "coalesce", 1), ("constant 128", "constant 127")
    ),
    "padding": Schedule(matmul(*ANY, "i32"), MATMUL + tile(16, 16, 16) + PAD, ("constant 0 : i32", "constant 1 : i32")),
    "hoisted padding": Schedule(
        matmul(*UNEVEN, "i32"), MATMUL + tile(16, 16, 16) + PAD + HOIST_PAD, ("d0 ceildiv 16", "d0 ceildiv 32")
    ),
    "two sums at once": Schedule(moments(), match("linalg.generic") + tile(8, 16), ("arith.mulf", "arith.addf")),
    "packing": Schedule(
        matmul(*ANY, "i32"),
        MATMUL + step("%p = structured.pack %op packed_sizes = [8, 8, 4]", 1),
        ("constant 0 : i32", "constant 1 : i32"),
    ),
    "masked vectors": Schedule(
        matmul(*ANY, "i32"),
        MATMUL + tile(4, 8, 4) + f"transform.structured.vectorize %tiled#0 vector_sizes [4, 8, 4] : {OP}\n",
        ("<add>", "<xor>"),
    ),
    "outer products": Schedule(
        matmul(128, 256, 64, "i32"), MATMUL + tile(4, 8, 4) + OUTER_PRODUCTS, (r"(vector.extract %\w+)\[3\]", r"\1[2]")
    ),
    "a producer in threads": Schedule(
        dense_layer(*UNEVEN), match("linalg.generic") + threads(32, 32) + FUSE_MATMUL, (r"in \(8, 16\)", "in (8, 15)")
    ),
    "attention": Schedule(attention(), MATMUL + tile(16, 0, 0, how="fuse"), ("0xFF800000", "0x7F800000")),
    "softmax": Schedule(softmax("?", "?"), match("linalg.softmax") + tile(8, 0), (r"dimension\(1\)", "dimension(0)")),
    "vectorized softmax": Schedule(
        softmax(128, 64),
        match("linalg.softmax")
        + step("%parts = structured.decompose_interface %op", 1)
        + tile(1, 0, of="%parts", how="fuse")
        + VECTORIZE,
        ("<add>", "<mul>"),
    ),
    "convolution": Schedule(
        convolution(),
        match("linalg.conv_2d_nhwc_hwcf") + tile(1, 8, 8, 16, 1, 0, 0),
        ("to %c3 ", "to %c2 "),
    ),
    "img2col": Schedule(
        convolution(),
        match("linalg.conv_2d_nhwc_hwcf") + step("%c = structured.convert_conv2d_to_img2col %op", 2),
        ("d1 mod 28", "d1 mod 27"),
    ),
    "tiles to loops": Schedule(
        matmul(*ANY),
        MATMUL + tile(32, 32, 16),
        ("step %c16", "step %c32"),
        ("--canonicalize", "--one-shot-bufferize=bufferize-function-boundaries", TO_LOOPS),
    ),
    "affine tiling": Schedule(
        matmul(*UNEVEN, kind="memref"),
        "",
        (r"d0 \+ 16, 130", "d0 + 16, 129"),
        ("--convert-linalg-to-affine-loops", "--affine-loop-tile=tile-size=16"),
    ),
    "branches": Schedule(
        matmul(*ANY, kind="memref"), "", (r"\^bb3\(%c0", "^bb3(%c1"), (TO_LOOPS, "--convert-scf-to-cf")
    ),
    "while loops": Schedule(matmul(*ANY, kind="memref"), "", ("slt", "sgt"), (TO_LOOPS, "--scf-for-to-while")),
    "a split sum that may be regrouped": Schedule(
        row_sums(250, 500, "fast"), SPLIT_SUMS, ("constant 0.0*e.00", "constant 1.0")
    ),
}


@cache
def transformed(opt, source, script, passes=()):
    sequence = f"transform.named_sequence @__transform_main(%root: {OP}) {{\n{script}transform.yield\n}}"
    text = f"module attributes {{transform.with_named_sequence}} {{\n{source}{sequence}\n}}"
    flags = ["--transform-interpreter", *passes, "--canonicalize", "--cse"]
    output = subprocess.run([opt, *flags], input=text, capture_output=True, text=True, check=True).stdout
    return (
        output.partition("  transform.named_sequence")[0].replace(" attributes {transform.with_named_sequence}", "")
        + "}\n"
    )


def compared(source, target, **options):
    (result,) = sliceproof.compare(ir.Source(source), ir.Source(target), options=sliceproof.Options(**options))
    return result


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_schedule_is_proved(toolchain, name):
    source, script, _, passes = SCHEDULES[name]
    assert compared(source, transformed(toolchain.opt, source, script, passes)).verdict == "proved"


@pytest.mark.parametrize("name", SCHEDULES)
def test_its_wrong_twin_is_refuted(toolchain, name):
    source, script, fault, passes = SCHEDULES[name]
    twin = re.sub(*fault, transformed(toolchain.opt, source, script, passes), count=1)
    assert compared(source, twin).verdict == "refuted"


@pytest.mark.parametrize("shape", [(250, 500), ("?", "?")])
def test_a_split_float_sum_is_refuted_for_its_order_alone(toolchain, shape):
    result = compared(row_sums(*shape), transformed(toolchain.opt, row_sums(*shape), SPLIT_SUMS))
    assert result.verdict == "refuted"
    assert "only the order" in result.reason


@pytest.mark.parametrize("shape", [(250, 500), ("?", "?")])
def test_reassociate_grants_a_split_float_sum_and_says_so(toolchain, shape):
    result = compared(row_sums(*shape), transformed(toolchain.opt, row_sums(*shape), SPLIT_SUMS), reassociate=True)
    assert result.verdict == "proved"
    assert REGROUPED in result.assumptions


def test_a_long_sum_of_whole_numbers_that_rounds_is_no_counterexample_to_reassociation():
    terms, total = "tensor<6000xf32>", "tensor<f32>"
    payload = "%k = arith.constant 3000017.0 : f32  %t = arith.mulf %x0, %k : f32  %y = arith.addf %x1, %t : f32"
    head = f"func.func @f(%x: {terms}, %out: {total}) -> {total} {{"
    forwards = (
        f"""{head} {generic("%r", "r", [("%x", terms, "i")], ("%out", total, ""), payload)} return %r : {total} }}"""
    )
    backwards = f"""{head}
      %start = tensor.extract %out[] : {total}
      %sum = affine.for %i = 0 to 6000 iter_args(%x1 = %start) -> f32 {{
        %j = affine.apply affine_map<(i) -> (5999 - i)>(%i)
        %x0 = tensor.extract %x[%j] : {terms}
        {payload}
        affine.yield %y : f32
      }}
      %r = tensor.insert %sum into %out[] : {total}
      return %r : {total}
    }}"""
    assert compared(forwards, backwards, reassociate=True).verdict == "proved"


def test_outputs_that_read_each_other_stay_one_reduction():
    source = moments("%first")
    assert compared(source, source.replace("%first, %element", "%element, %first")).verdict == "proved"


def test_rows_of_a_matmul_are_the_matmul_of_those_rows():
    t = "tensor<?x?xf32>"
    head = f"""func.func @f(%a: {t}, %b: {t}, %c: {t}, %first: index, %rows: index) -> {t} {{
      %c1 = arith.constant 1 : index
      %k = tensor.dim %a, %c1 : {t}
      %n = tensor.dim %c, %c1 : {t}"""
    late = f"""{head}
      %all = linalg.matmul ins(%a, %b : {t}, {t}) outs(%c : {t}) -> {t}
      %r = tensor.extract_slice %all[%first, 0] [%rows, %n] [1, 1] : {t} to {t}
      return %r : {t} }}"""
    early = f"""{head}
      %some = tensor.extract_slice %a[%first, 0] [%rows, %k] [1, 1] : {t} to {t}
      %init = tensor.extract_slice %c[%first, 0] [%rows, %n] [1, 1] : {t} to {t}
      %r = linalg.matmul ins(%some, %b : {t}, {t}) outs(%init : {t}) -> {t}
      return %r : {t} }}"""
    assert compared(late, early).verdict == "proved"
