import pytest

from sliceproof_ref.interpreter import execute, from_json, to_json
from sliceproof_spec import ir
from tests.refimpl.interpreter.programs import function, nested, run, summary

B, T = "memref<3xi8>", "tensor<3xi8>"


@pytest.mark.parametrize(
    ("mode", "bounds", "expected"),
    [
        ("", (-3, 4, 3), [3]),
        ("", (126, -126, 3), [0]),
        ("unsigned", (126, -126, 3), [-127]),
        ("", (0, 0, 0), "the loop step is 0, which is below 1"),
    ],
)
def test_for_gives_its_last_counter(mode, bounds, expected):
    body = f"""%zero = arith.constant 0 : i8
      %r = scf.for {mode} %i = %a to %b step %s iter_args(%x = %zero) -> i8 : i8 {{ scf.yield %i : i8 }}
      return %r : i8"""
    assert run("%a: i8, %b: i8, %s: i8", body, *bounds) == expected


def test_branch_on_undef():
    assert run("", "%c = ub.poison : i1\nscf.if %c { }") == "the condition %c is undef"


@pytest.mark.parametrize(("offset", "expected"), [("%i", [None, 3, 3]), ("%c0", [None, 2, 3])])
def test_forall_on_tensors(offset, expected):
    body = f"""%r = scf.forall (%i) in (2) shared_outs(%o = %t) -> {T} {{
        %next = arith.addi %i, %c1 : index
        %s = tensor.extract_slice %o[%next] [1] [1] : {T} to tensor<1xi8>
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %s into %o[{offset}] [1] [1] : tensor<1xi8> into {T} }}
      }}
      return %r : {T}"""
    assert run(f"%t: {T}", body, [1, 2, 3]) == [expected]


@pytest.mark.parametrize(
    ("read", "write", "expected"),
    [
        ("%i", "%i", [2, 4, 3]),
        ("%next", "%i", [None, 6, 3]),
        ("%i", "%next", [1, 2, None]),
        ("%c2", "%c0", [None, 2, 3]),
    ],
)
def test_forall_on_buffers(read, write, expected):
    body = f"""scf.forall (%i) in (2) {{
        %next = arith.addi %i, %c1 : index
        %x = memref.load %m[{read}] : {B}
        %y = arith.addi %x, %x : i8
        memref.store %y, %m[{write}] : {B}
      }}"""
    seen = []
    execution = execute(function(f"%m: {B}", body), [[1, 2, 3]], observe=lambda op, _: seen.append(op.name))
    assert summary(execution) == [expected]
    assert seen.count("memref.load") == 2


def test_failed_assert_stops_inside_a_callee():
    callee = f"""func.func @g(%m: {B}, %v: i8, %ok: i1) {{
        %c0 = arith.constant 0 : index
        memref.store %v, %m[%c0] : {B}
        cf.assert %ok, "no"
        return
      }}"""
    f = function(f"%m: {B}, %v: i8, %ok: i1", f"call @g(%m, %v, %ok) : ({B}, i8, i1) -> ()\nreturn %v : i8", callee)
    execution = execute(f, [[1, 2, 3], 9, False])
    assert summary(execution) == [[9, 2, 3]]
    assert [(effect.op, effect.name) for effect in execution.effects] == [(execution.stop, "cf.assert")]
    assert summary(execute(f, [[1, 2, 3], 9, True])) == [9, [9, 2, 3]]


def test_oracle_answers_results_then_buffers():
    f = function(
        f"%m: {B}",
        f"%r = call @g(%c2, %m) : (index, {B}) -> i8\nreturn %r : i8",
        f"func.func private @g(index, {B}) -> i8",
    )

    def oracle(op, name, arguments):
        assert to_json(arguments[0], ir.INDEX) == 2
        return [from_json(7, op.result.type), from_json([4, None, 6], op.operands[1].type)]

    execution = execute(f, [[1, 2, 3]], oracle=oracle)
    assert summary(execution) == [7, [4, None, 6]]
    (effect,) = execution.effects
    assert (effect.name, [nested(argument) for argument in effect.arguments]) == ("@g", [2, [1, 2, 3]])
    with pytest.raises(ir.InputError, match="needs 2 answers"):
        execute(f, [[1, 2, 3]], oracle=lambda *_: [])


def test_observer_skips_payloads():
    body = """%bad = tensor.empty(%n) : tensor<?xi8>
      %t = tensor.generate { ^bb0(%i: index): %x = arith.addi %i, %n : index tensor.yield %x : index } : tensor<2xindex>"""
    seen = []
    execute(
        function("%n: index", body),
        [-1],
        observe=lambda op, results: seen.append((op.name, results[0] and results[0].data.tolist())),
    )
    assert seen[5:] == [("tensor.empty", None), ("tensor.generate", [-1, 0])]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('%r = "foo.make"() : () -> i8', "foo.make is unknown"),
        ('"foo.wrap"() ({ "foo.end"() : () -> () }) : () -> ()', "has a region"),
        ("%r = llvm.mlir.constant(1 : i64) : i64", "llvm.mlir.constant: the interpreter does not support"),
        ("call @f(%n) : (index) -> ()", "recursive call to @f"),
        ("llvm.br ^next\n^next:", "this terminator is not supported"),
        (
            '%t = tensor.generate { ^bb0(%i: index): "foo.print"() : () -> () tensor.yield %i : index } : tensor<1xindex>',
            "inside a payload",
        ),
        ("%w = arith.index_cast %n : index to i128", "arithmetic on i128"),
        ("%t = tensor.empty(%n) : tensor<?xi8>", "limit of 67108864 elements"),
        ("scf.for %i = %c0 to %n step %c1 { }", "limit of 2097152 steps"),
        ("scf.forall (%i) in (%n) { }", "limit of 2097152 steps"),
    ],
)
def test_unsupported(body, cause):
    with pytest.raises(ir.Unsupported, match=cause):
        execute(function("%n: index", body), [2**62])
