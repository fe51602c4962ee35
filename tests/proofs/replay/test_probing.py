"""Wrong schedules are refuted by concrete inputs, and right ones are not."""

import json
from dataclasses import asdict

import pytest

import sliceproof
from sliceproof import Source
from sliceproof.kernel.solver import Budget
from sliceproof.replay.probing import Probes
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
from tests.properties.concrete import pair_of


def function(size, body):
    T = f"tensor<{size}x{size}xf32>"
    return f"func.func @f(%a: {T}, %b: {T}, %c: {T}) -> {T} {{\n{body}\nreturn %r : {T} }}".replace("WHOLE", T)


def whole(size, before=""):
    return function(size, f"{before}\n%r = linalg.matmul ins(%a, %b : WHOLE, WHOLE) outs(%c : WHOLE) -> WHOLE")


def tiled(size, tile, old="", new=""):
    body = f"""%c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %tile = arith.constant {tile} : index
    %M = tensor.dim %a, %c0 : WHOLE
    %K = tensor.dim %a, %c1 : WHOLE
    %N = tensor.dim %b, %c1 : WHOLE
    %short = arith.subi %N, %tile : index
    %r = scf.for %i = %c0 to %M step %tile iter_args(%p = %c) -> WHOLE {{
      %row = scf.for %j = %c0 to %N step %tile iter_args(%q = %p) -> WHOLE {{
        %sum = scf.for %l = %c0 to %K step %tile iter_args(%acc = %q) -> WHOLE {{
          %m = affine.min affine_map<(d)[s] -> (s - d, {tile})>(%i)[%M]
          %n = affine.min affine_map<(d)[s] -> (s - d, {tile})>(%j)[%N]
          %k = affine.min affine_map<(d)[s] -> (s - d, {tile})>(%l)[%K]
          %at = affine.apply affine_map<(d)[s, k] -> (s - d - k)>(%l)[%K, %k]
          %x = tensor.extract_slice %a[%i, %l] [%m, %k] [1, 1] : WHOLE to TILE
          %y = tensor.extract_slice %b[%l, %j] [%k, %n] [1, 1] : WHOLE to TILE
          %z = tensor.extract_slice %acc[%i, %j] [%m, %n] [1, 1] : WHOLE to TILE
          %t = linalg.matmul ins(%x, %y : TILE, TILE) outs(%z : TILE) -> TILE
          %u = tensor.insert_slice %t into %acc[%i, %j] [%m, %n] [1, 1] : TILE into WHOLE
          scf.yield %u : WHOLE
        }}
        scf.yield %sum : WHOLE
      }}
      scf.yield %row : WHOLE
    }}"""
    assert old in body
    return function(size, body.replace(old, new).replace("TILE", "tensor<?x?xf32>"))


def refutation(source, target):
    (result,) = sliceproof.compare(Source(source), Source(target))
    assert result.verdict == "refuted"
    return result.counterexample


def probed(source, target):
    return Probes(Pair(*(ir.parse(text).functions["@f"] for text in (source, target))), Budget(600)).quick()


LAST_COLUMN = "to %N", "to %short"
BACKWARDS = (
    "%l] [%m, %k] [1, 1] : WHOLE to TILE\n          %y = tensor.extract_slice %b[%l",
    "%at] [%m, %k] [1, 1] : WHOLE to TILE\n          %y = tensor.extract_slice %b[%at",
)


@pytest.mark.parametrize(
    ("edit", "check"),
    [
        (LAST_COLUMN, "value"),
        (("%a[%i, %l]", "%a[%i, 0]"), "value"),
        (("%acc[%i, %j] [%m, %n] [1, 1] : WHOLE", "%c[%i, %j] [%m, %n] [1, 1] : WHOLE"), "value"),
        (("(s - d, 512)>(%j)", "(s - d + 1, 512)>(%j)"), "ub"),
        (BACKWARDS, "value"),
    ],
    ids=["last column", "offset", "init", "last tile out of bounds", "reordered sum"],
)
def test_a_large_matmul_has_a_small_counterexample(edit, check):
    example = refutation(whole(4000), tiled(4000, 512, *edit))
    assert example.check == check and len(json.dumps(asdict(example))) < 4000


def test_run_replays_what_was_found_on_demand():
    source, target = whole(96), tiled(96, 32, "%a[%i, %l]", "%a[%i, 0]")
    example = refutation(source, target)
    for text, stated in ((source, example.source), (target, example.target)):
        (([row, column], element),), (form,) = (
            stated["results"][0]["at"],
            sliceproof.run(Source(text), example.inputs)["results"],
        )
        at = {tuple(index): each for index, each in form.get("at", [])}
        assert element == (form["data"][96 * row + column] if "data" in form else at.get((row, column), form["fill"]))


def test_dynamic_sizes_reach_a_second_tile_and_are_shrunk():
    example = refutation(whole("?"), tiled("?", 32, "%b[%l, %j]", "%b[%l, 0]"))
    assert [each["shape"] for each in example.inputs] == [[1, 1], [1, 33], [1, 33]]


@pytest.mark.parametrize("size", [4000, "?"])
def test_a_right_tiling_is_not_refuted(size):
    assert probed(whole(size), tiled(size, 512)) is None


@pytest.mark.parametrize(
    "ub",
    [
        """%e = tensor.empty() : tensor<9000xi32>
        %g = linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%e : tensor<9000xi32>) {
        ^bb0(%o: i32):
          %i = linalg.index 0 : index
          %far = arith.constant 5000 : index
          %d = arith.subi %i, %far : index
          %q = arith.divsi %far, %d : index
          linalg.yield %o : i32
        } -> tensor<9000xi32>""",
        """%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c9 = arith.constant 9 : index
        scf.for %i = %c0 to %c9 step %c1 {
          %at = affine.apply affine_map<(d) -> ((d mod 5) * 1000)>(%i)
          %x = tensor.extract %a[%at, %c0] : WHOLE
        }""",
    ],
    ids=["in a payload", "in a middle iteration"],
)
def test_ub_of_the_source_counts_where_no_result_depends_on_it(ub):
    assert probed(whole(4000, ub), tiled(4000, 512, *LAST_COLUMN)) is None


def test_rounding_is_no_evidence_where_a_flag_allows_another_order():
    flagged = "%one = arith.constant 1.0 : f32\n%two = arith.addf %one, %one fastmath<reassoc> : f32"
    assert probed(whole(4000, flagged), tiled(4000, 512, *BACKWARDS)) is None


def column_sums(stale, bound=1024, promise=""):
    """Adds each column of %b to each element of %c in it, reading a copy of %b if `stale`."""
    return f"""func.func @f(%b: M {promise}, %c: M) {{
      %copy = memref.alloc() : M
      affine.for %i = 0 to 1024 {{ affine.for %j = 0 to 1024 {{
        %x = affine.load %b[%i, %j] : M
        affine.store %x, %copy[%i, %j] : M
      }} }}
      affine.for %i = 0 to {bound} {{ affine.for %j = 0 to 1024 {{ affine.for %k = 0 to 1024 {{
        %x = affine.load {"%copy" if stale else "%b"}[%k, %j] : M
        %y = affine.load %c[%i, %j] : M
        %z = arith.addf %x, %y : f32
        affine.store %z, %c[%i, %j] : M
      }} }} }}
      return
    }}""".replace("M", "memref<1024x1024xf32>")


def probed_with_aliases(source, target):
    pair = Pair(*(ir.parse(text).functions["@f"] for text in (source, target)))
    return Probes(pair, Budget(600)).thorough(tries_aliases=True)


def test_a_billion_iterations_are_refuted_where_two_arguments_are_one():
    assert refutation(column_sums(False), column_sums(True)).inputs[1] == {"same_as": 0}


def test_no_argument_is_made_the_same_as_one_that_is_noalias():
    promise = "{llvm.noalias}"
    assert probed_with_aliases(column_sums(False, promise=promise), column_sums(True, promise=promise)) is None


def test_ub_in_an_iteration_of_the_source_that_is_left_out_counts():
    assert probed_with_aliases(column_sums(False, bound=1025), column_sums(True)) is None


def test_a_peeled_loop_is_refuted_on_a_range_that_runs_backwards():
    def counting(*ranges):
        loops = (
            f"scf.for %i = {low} to {high} step %c4 {{ memref.store %i, %m[] : memref<index> }}" for low, high in ranges
        )
        return f"""func.func @f(%n: index, %m: memref<index>) {{
          %c0 = arith.constant 0 : index
          %c4 = arith.constant 4 : index
          %whole = affine.apply affine_map<()[n] -> (n - n mod 4)>()[%n]
          {" ".join(loops)}
          return
        }}"""

    result = probed(counting(("%c0", "%n")), counting(("%c0", "%whole"), ("%whole", "%n")))
    assert result.counterexample.inputs[0] == -1 and "negative index" in result.warnings[0]


def test_a_million_unknown_ops_in_another_order_are_unsupported():
    def nest(outer, inner):
        return f"""func.func @f() {{
          affine.for %{outer} = 0 to 1000 {{ affine.for %{inner} = 0 to 1000 {{ "acme.visit"(%i, %j) : (index, index) -> () }} }}
          {"affine.for %k = 0 to 2 { }" if outer == "j" else ""}
          return
        }}"""

    result = probed(nest("i", "j"), nest("j", "i"))
    assert result.verdict == "unsupported" and "the meaning of acme.visit is unknown" in result.reason


def test_a_fault_that_needs_an_overflow_is_found_by_running():
    def summing(square):
        return f"""func.func @f(%m: memref<64xi32>, %first: i64) -> i64 {{
          %r = affine.for %i = 0 to 64 iter_args(%sum = %first) -> i64 {{
            %x = affine.load %m[%i] : memref<64xi32>
            {square}
            %next = arith.addi %sum, %square : i64
            affine.yield %next : i64
          }}
          return %r : i64
        }}"""

    narrow = summing("%y = arith.muli %x, %x : i32 %square = arith.extsi %y : i32 to i64")
    wide = summing("%y = arith.extsi %x : i32 to i64 %square = arith.muli %y, %y : i64")
    assert Probes(pair_of(narrow, wide), Budget(60)).thorough().verdict == "refuted"
