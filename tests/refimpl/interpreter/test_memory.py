import pytest

from sliceproof_ref.interpreter import execute
from sliceproof_spec import ir
from tests.refimpl.interpreter.programs import function, run, summary

B, T = "memref<3xi8>", "tensor<3xi8>"
ANY = "memref<?xi8, strided<[?], offset: ?>>"
PARAMETERS = f"%m: {B}, %v: i8"
STORE = f"memref.store %v, %m[%c1] : {B}"
INSERT = f"%u = tensor.insert %v into %t[%c1] : {T}"


def lend(name, flags="restrict writable"):
    return f"{name} = bufferization.to_tensor %m {flags} : {B} to {T}"


@pytest.mark.parametrize(
    ("lines", "value", "expected"),
    [
        ([lend("%t"), STORE, f"return %t : {T}"], 9, [[1, None, 3], [1, 9, 3]]),
        ([lend("%t"), STORE, f"return %t : {T}"], 2, [[1, 2, 3], [1, 2, 3]]),
        ([lend("%t"), INSERT, f"return %t, %u : {T}, {T}"], 9, [[1, 2, 3], [1, 9, 3], [1, None, 3]]),
        ([lend("%t", "restrict"), INSERT, STORE, f"return %u : {T}"], 9, [[1, 9, 3], [1, 9, 3]]),
        ([lend("%t", "writable"), INSERT], 9, [[1, 2, 3]]),
        ([lend("%t"), lend("%o", ""), INSERT, f"return %o : {T}"], 9, [[1, None, 3], [1, None, 3]]),
        ([lend("%t"), lend("%o", ""), INSERT, f"return %o : {T}"], 2, [[1, 2, 3], [1, None, 3]]),
        (
            [
                lend("%t"),
                INSERT,
                f"bufferization.materialize_in_destination %u in writable %m : ({T}, {B}) -> ()",
                f"return %t, %u : {T}, {T}",
            ],
            9,
            [[1, None, 3], [1, 9, 3], [1, 9, 3]],
        ),
        (
            [lend("%t"), f"%u = linalg.fill ins(%v : i8) outs(%t : {T}) -> {T}", f"return %u : {T}"],
            9,
            [[9, 9, 9], [None] * 3],
        ),
        (
            [
                lend("%t"),
                f"%s = tensor.extract_slice %t[1] [2] [-1] : {T} to tensor<2xi8>",
                STORE,
                "return %s : tensor<2xi8>",
            ],
            9,
            [[None, 1], [1, 9, 3]],
        ),
        ([lend("%t"), f'"foo.use"(%t) : ({T}) -> ()', f"return %t : {T}"], 9, [[1, 2, 3], [None] * 3]),
        ([f"scf.for %i = %c0 to %c2 step %c1 {{ {lend('%t')} }}"], 9, [[1, 2, 3]]),
        ([lend("%t"), lend("%o")], 9, "the bufferization.to_tensor at <text>:7:6 is also restrict on 3 of its cells"),
        ([f"memref.dealloc %m : {B}", STORE], 9, "its buffer was freed by the memref.dealloc at <text>:7:1"),
        (
            [f"%a = memref.alloca() : {B}", f"return %a : {B}"],
            9,
            "its buffer was freed by the func.return at <text>:8:1",
        ),
        ([f"%a = memref.alloc() : {B}", f"memref.copy %a, %m : {B} to {B}"], 9, [[None] * 3]),
        ([f"memref.store %v, %m[%c3] : {B}"], 9, "index [3] is out of bounds of %m, of shape [3]"),
    ],
)
def test_buffers_and_loans(lines, value, expected):
    assert run(PARAMETERS, "\n".join(lines), [1, 2, 3], value) == expected


@pytest.mark.parametrize(
    ("source", "dest", "expected"),
    [
        ((0, 1), (1, 1), [1, 1, None]),
        ((0, 2), (0, 1), [1, 3, 3]),
        ((0, 1), (2, 0), [1, 2, None]),
        ((1, 0), (1, 0), [1, 2, 3]),
    ],
)
def test_overlapping_copy(source, dest, expected):
    body = f"""%a = memref.subview %m[%o] [%c2] [%s] : {B} to {ANY}
      %b = memref.subview %m[%p] [%c2] [%t] : {B} to {ANY}
      memref.copy %a, %b : {ANY} to {ANY}"""
    assert run(f"%m: {B}, %o: index, %s: index, %p: index, %t: index", body, [1, 2, 3], *source, *dest) == [expected]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ({}, [[1, 2], [1, 2]]),
        ({"offset": 4}, "%r is invalid: %m, with shape [2], offset 4 and strides [1], was cast to memref<2xi8>"),
    ],
)
def test_cast_checks_the_layout(layout, expected):
    body = f"%r = memref.cast %m : {ANY} to memref<2xi8>\nreturn %r : memref<2xi8>"
    assert run(f"%m: {ANY}", body, {"shape": [2], "data": [1, 2], **layout}) == expected


def test_cells_name_the_lowest_argument():
    body = f"%t = bufferization.to_tensor %b : {ANY} to tensor<?xi8>\n%n = memref.alloc() : {B}\nreturn %t, %n : tensor<?xi8>, {B}"
    inputs = [{"same_as": 1}, {"shape": [2], "data": [1, 2], "offset": 10, "strides": [-3]}]
    lent, fresh = execute(function(f"%a: {ANY}, %b: {ANY}", body), inputs).results
    assert lent.cells()[0] == 0
    assert lent.cells()[1].tolist() == [10, 7]
    assert fresh.cells()[0] == "allocation 1"
    assert fresh.cells()[1].tolist() == [0, 1, 2]


def test_default_layout_steps_over_static_strides():
    f = function("%m: memref<2x2xi8, strided<[2, ?], offset: 1>>", "")
    assert execute(f, [[[1, 2], [3, 4]]]).buffers[0].cells()[1].tolist() == [[1, 4], [3, 6]]


@pytest.mark.parametrize("body", [STORE, f"{lend('%t')}\n{INSERT}"])
def test_read_only_argument(body):
    execution = execute(function(PARAMETERS, body), [{"shape": [3], "data": [1, 2, 3], "read_only": True}, 9])
    assert summary(execution) == "it writes to argument 0, which is read-only"


def test_causes_and_writers():
    body = f"""{lend("%t")}
      {STORE}
      %sum = arith.addi %t, %t : {T}
      %e = tensor.empty() : {T}
      %both = arith.addi %sum, %e : {T}
      return %sum, %both : {T}, {T}"""
    execution = execute(function(PARAMETERS, body), [[None, 2, 3], 9])
    total, both = execution.results
    causes = [total.cause((0,)), total.cause((1,)), total.cause((2,)), both.cause((1,))]
    assert [cause and (cause.op.name, cause.clobber) for cause in causes] == [
        None,
        ("memref.store", True),
        None,
        ("tensor.empty", False),
    ]
    assert total.cells() is None
    assert execution.buffers[0].writer((1,)).name == "memref.store"
    assert execution.buffers[0].writer((2,)) is None


def test_a_layout_with_negative_positions_is_refused():
    with pytest.raises(ir.Unsupported, match="negative position"):
        run("", "%m = memref.alloca() : memref<8xi8, affine_map<(i) -> (i mod 2 - 1, i floordiv 2)>>")
