"""Every scalar op, on every combination of edge values: the encoding gives what the interpreter does."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pytest
import z3

from sliceproof.kernel.unrolling import Unrolling
from sliceproof_ref.interpreter import Execution, execute, from_json
from sliceproof_spec import ir
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor
from sliceproof_spec.model.world import Arbitrary, World
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.refinement import boundary
from tests.properties.agreement import THEORY, encode

EDGES: dict[str, list[Any]] = {
    "i1": [None, False, True],
    "i8": [None, 0, -1, -128, 127, 8, 7, -6],
    "i16": [None, 0, -1, -32768, 0x7C00, 0x7E01, 128, 255, 256, -129, 2049],
    "i64": [None, 0, -1, -(2**63), 2**63 - 1, 2**24 + 1, 2**60 + 2**36 + 1, 65520],
    "index": [None, 0, -1, -(2**63), 2**63 - 1, 3, 64, -7],
    "f16": [None, "nan", 0.0, -0.0, "-inf", 65504.0, 6e-8, -2.5, 0.5, "inf"],
    "f32": [None, "nan", -0.0, "inf", 0.1, 3e38, -1.5, 1e-45],
}
UNARY_EDGES = {"f16": [127.5, 128.0, -128.5, -129.0, 255.5, 256.0], "f32": [2.0**63, -(2.0**63), 2.0**64, 65520.0, 2.5]}
INTEGERS, FLOATS = ("i1", "i8", "index"), ("f16", "f32")
WRAPS, PROMISES = ("", "overflow<nsw>", "overflow<nuw>"), ("", "fastmath<nnan>", "fastmath<ninf>")
COMPARISONS = "eq ne slt sle sgt sge ult ule ugt uge"
TRANSCENDENTAL = "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10 log1p log2 rsqrt sin sinh tan tanh"
UNINTERPRETED = {"arith.remf", "math.ipowi"}
"""Exact in the interpreter, but too costly for the solver. Like those of the loose ops, their values are left open."""


class Case(NamedTuple):
    text: str
    """The op, on `%x0`, `%x1` and so on."""
    operands: Sequence[str]
    results: Sequence[str]

    @property
    def name(self) -> str:
        return self.text.split()[0]


def uniform(
    dialect: str,
    names: str,
    arity: int,
    types: Sequence[str],
    flags: Sequence[str] = ("",),
    result: str = "",
    count: int = 1,
) -> Iterator[Case]:
    operands = ", ".join(f"%x{number}" for number in range(arity))
    for name, type, flag in itertools.product(names.split(), types, flags):
        suffix = "" if dialect == "index" else f" {flag} : {type}"
        yield Case(f"{dialect}.{name} {operands}{suffix}", [type] * arity, [result or type] * count)


def conversions(names: str, pairs: str, flags: Sequence[str] = ("",)) -> Iterator[Case]:
    for name, pair, flag in itertools.product(names.split(), pairs.split(), flags):
        old, new = pair.split(">")
        yield Case(f"{name} %x0 {flag} : {old} to {new}", [old], [new])


def cases() -> Iterator[Case]:
    yield from uniform("arith", "addi subi muli shli", 2, INTEGERS, WRAPS)
    yield from uniform("arith", "divsi divui shrsi shrui", 2, INTEGERS, ("", "exact"))
    yield from uniform(
        "arith", "remsi remui floordivsi ceildivsi ceildivui andi ori xori maxsi maxui minsi minui", 2, INTEGERS
    )
    yield from uniform("arith", "mulsi_extended mului_extended", 2, INTEGERS, count=2)
    yield from uniform("index", "add sub mul divs divu rems remu floordivs ceildivs ceildivu and or xor", 2, ["index"])
    yield from uniform("index", "maxs maxu mins minu shl shrs shru", 2, ["index"])
    yield from uniform("math", "absi ctlz cttz ctpop", 1, INTEGERS)
    yield from uniform("math", "ipowi", 2, ("i1", "i8"))
    for type in INTEGERS:
        yield Case(f"arith.addui_extended %x0, %x1 : {type}, i1", [type] * 2, [type, "i1"])
        yield from (Case(f"arith.cmpi {p}, %x0, %x1 : {type}", [type] * 2, ["i1"]) for p in COMPARISONS.split())
    yield from (Case(f"index.cmp {p}(%x0, %x1)", ["index"] * 2, ["i1"]) for p in COMPARISONS.split())

    yield from uniform("arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf", 2, FLOATS)
    yield from uniform("arith", "mulf maxnumf", 2, ["f16"], (*PROMISES[1:], "fastmath<nsz>"))
    yield from uniform("arith", "negf", 1, FLOATS, PROMISES)
    yield from uniform("math", "absf sqrt floor ceil trunc round roundeven", 1, FLOATS, PROMISES)
    yield from uniform("math", "isnan isinf isfinite isnormal", 1, FLOATS, result="i1")
    yield from uniform("math", "copysign", 2, FLOATS)
    yield from uniform("math", "fma", 3, ["f32"])
    yield from uniform("math", TRANSCENDENTAL, 1, ["f32"])
    yield from uniform("math", "atan2 powf", 2, ["f32"])
    yield from uniform("math", "sincos", 1, ["f32"], count=2)
    yield Case("math.clampf %x0 to [%x1, %x2] : f32", ["f32"] * 3, ["f32"])
    yield Case("math.fpowi %x0, %x1 : f32, i8", ["f32", "i8"], ["f32"])
    for predicate in (
        "true",
        "false",
        "ord",
        "uno",
        *map("".join, itertools.product("ou", ("eq", "ne", "lt", "le", "gt", "ge"))),
    ):
        yield Case(f"arith.cmpf {predicate}, %x0, %x1 : f32", ["f32"] * 2, ["i1"])

    yield from conversions("arith.extsi arith.extui", "i1>i8 i8>i64")
    for name, pair in (("extui", "i8>i64"), ("index_castui", "i8>index index>i8"), ("uitofp", "i16>f16")):
        yield from conversions(f"arith.{name}", pair, ["{nonNeg}"])
    yield from conversions("arith.trunci", "i8>i1 i16>i8", WRAPS)
    yield from conversions(
        "arith.index_cast arith.index_castui index.casts index.castu",
        "i1>index i8>index i64>index index>i1 index>i8 index>i64",
    )
    yield from conversions("arith.sitofp arith.uitofp", "i1>f16 i16>f16 i64>f16 i64>f32 i64>bf16")
    yield from conversions("arith.fptosi arith.fptoui", "f16>i1 f16>i8 f32>i8 f32>i64")
    yield from conversions("arith.extf", "f16>f32 f32>f64")
    yield from conversions("arith.truncf", "f32>f16 f32>bf16")
    yield from conversions("arith.bitcast", "f16>i16 i16>f16 f16>bf16 f32>i32")

    for type in ("i1", "index", "f32"):
        yield Case(f"arith.select %x0, %x1, %x2 : {type}", ["i1", type, type], [type])
    for value, type in (
        ("255", "i8"),
        ("-1", "i1"),
        ("-5", "index"),
        ("0.1", "f16"),
        ("-0.0", "f32"),
        ("0x7FC00001", "f32"),
    ):
        yield Case(f"arith.constant {value} : {type}", [], [type])
    yield from (
        Case("index.constant -3", [], ["index"]),
        Case("index.bool.constant true", [], ["i1"]),
        Case("index.sizeof", [], ["index"]),
    )


CASES = list(cases())


def function_of(case: Case) -> ir.Op:
    """The operands come out of tensors, so that they can be `undef`."""
    parameters = ", ".join(f"%t{number}: tensor<{type}>" for number, type in enumerate(case.operands))
    loads = "\n".join(f"%x{n} = tensor.extract %t{n}[] : tensor<{type}>" for n, type in enumerate(case.operands))
    names, types = ", ".join(f"%r{number}" for number in range(len(case.results))), ", ".join(case.results)
    text = f"func.func @f({parameters}) -> ({types}) {{\n{loads}\n{names} = {case.text}\nreturn {names} : {types}\n}}"
    return ir.parse(text).functions["@f"]


def runs(case: Case, function: ir.Op) -> Iterator[tuple[Sequence[Any], Sequence[Scalar], Execution]]:
    def edges(argument: ir.Value) -> Iterator[tuple[Any, Scalar]]:
        element = ir.element_type(argument.type)
        for edge in EDGES[element.name] + (UNARY_EDGES.get(element.name, []) if len(case.operands) == 1 else []):
            yield (
                edge,
                UNDEF if edge is None else Scalar(THEORY.constant(element, from_json(edge, element).data.item())),
            )

    for operands in itertools.product(*map(edges, function.body.arguments)):
        forms = [form for form, _ in operands]
        yield forms, [scalar for _, scalar in operands], execute(function, forms)


def as_term(value: Any) -> Any:
    return z3.BoolVal(value) if isinstance(value, bool) else z3.IntVal(value) if isinstance(value, int) else value


def assert_same(
    case: Case, forms: Sequence[Any], run: Execution, has_ub: Any, results: Sequence[Scalar], evaluate: Any
) -> None:
    assert evaluate(has_ub).eq(z3.BoolVal(bool(run.fault))), forms
    for result, seen in zip(results, (each.array for each in run.results)):
        if run.loose and case.name in ("arith.bitcast", "math.copysign"):
            assert z3.is_false(evaluate(result.defined)), forms  # nothing is known of a target's NaN
            continue
        assert evaluate(result.defined).eq(z3.BoolVal(bool(seen.defined))), forms
        if seen.defined and not run.loose and case.name not in UNINTERPRETED:
            assert evaluate(result.term).eq(as_term(THEORY.constant(seen.element, seen.data.item()))), forms


def test_the_table_has_every_scalar_op() -> None:
    assert {case.name for case in CASES} == {n for n in SEMANTICS if n.startswith(("arith.", "math.", "index."))}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.text)
def test_on_symbolic_operands(case: Case) -> None:
    function = function_of(case)
    world, inputs, outcome = encode(function, is_target=True)
    symbols = [input.contents.tensor.at(()) for input in inputs]
    results, has_ub = [result.tensor.at(()) for result in outcome.results], outcome.trace.has_ub
    for forms, operands, run in runs(case, function):
        model = z3.Model()
        model.update_value(world.is_ordinary, z3.BoolVal(True))  # or nothing is said of overflow
        for symbol, operand in zip(symbols, operands):
            model.update_value(symbol.defined, z3.BoolVal(operand.defined))
            if operand.defined:
                model.update_value(symbol.term, as_term(operand.term))
        assert_same(case, forms, run, has_ub, results, lambda term, model=model: model.eval(as_term(term), True))


@pytest.mark.parametrize(
    "case", [c for c in CASES if "index" in c.operands and c.name.startswith(("arith", "math"))], ids=lambda c: c.text
)
def test_on_known_indices(case: Case) -> None:
    """A known `index` is a Python integer, whose operators round and shift unlike Z3's."""
    function = function_of(case)
    elements = [ir.element_type(argument.type) for argument in function.body.arguments]
    for forms, operands, run in runs(case, function):
        inputs = [boundary.Input(Arbitrary(e, Tensor.of((), lambda _, x=x: x), [])) for e, x in zip(elements, operands)]
        outcome = boundary.run(Unrolling(World(THEORY)), function, inputs)
        results = [result.tensor.at(()) for result in outcome.results]
        assert_same(case, forms, run, outcome.trace.has_ub, results, lambda term: z3.simplify(as_term(term)))
