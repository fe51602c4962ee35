"""Rules, in which a function without a body is any pure producer."""

from collections.abc import Sequence
from functools import partial

from tests.conformance.verdicts.table import ZERO, M, Rewrite, zero_if_defined

Rule = partial(Rewrite, is_rule=True)
T = "tensor<?xi8>"
TENSORS = f"%a: {T}, %b: {T}, %c: {T}"
SPLATS = "".join(f"%{name} = tensor.splat %{x}[%c1] : {T} " for name, x in ("ax", "by", "cz"))
EMPTY, LEND = (
    f"%e = tensor.empty(%c1) : {T}",
    f"%t = bufferization.to_tensor %m restrict writable : {M} to tensor<1xi8>",
)
RETURN, FIRST = f"return %r : {T}", f"%first = tensor.extract %r[%c0] : {T} return %first : i8"


def declared(types: Sequence[str], result: str = T, promise: str = "") -> str:
    return f"func.func private @p({', '.join(types)}) -> {result} attributes {{{promise and 'sliceproof.' + promise}}}"


def call(operands: str, types: Sequence[str], result: str = T) -> str:
    return f"%r = func.call @p({operands}) : ({', '.join(types)}) -> {result}"


def on_splats(name: str, verdict: str, source: str, target: str, ending: str) -> Rewrite:
    """A tensor is compared from the target's side first, and an extracted element from the source's."""
    bodies = (f"{SPLATS} {EMPTY} {call(operands, [T, T])} {ending}" for operands in (source, target))
    name += ", as a tensor" if ending == RETURN else ", as an element"
    return Rule(name, verdict, "%x: i8, %y: i8, %z: i8", *bodies, declared([T, T], T, "elementwise"))


def is_defined(name: str, verdict: str, operands: str, types: Sequence[str]) -> Rewrite:
    target = f"{call(operands, types, 'i8')} {zero_if_defined('%r')}"
    return Rule(name, verdict, f"%x: i8, %a: {T}", ZERO, target, declared(types, "i8"))


def size_of(name: str) -> str:
    return f"%n = tensor.dim {name}, %c0 : {T} return %n : index"


THREE, MIXED, ONE = [T, T, T], ["i8", "i8", T], "tensor<1xi8>"
# fmt: off
CASES = [
    Rule("the init is the last operand", "proved", TENSORS, f"{call('%a, %b, %c', THREE)} {size_of('%r')}", size_of("%c"), declared(THREE, T, "returns_init_shape")),
    Rule("only the init is ignored", "refuted", "%x: i8, %y: i8, %z: i8", f"{SPLATS} {call('%a, %b, %c', THREE)} {RETURN}", f"{SPLATS} {call('%a, %a, %c', THREE)} {RETURN}", declared(THREE, T, "ignores_init")),
    Rule("an elementwise producer takes scalars", "proved", f"%x: i8, %c: {T}", f"{call('%x, %x, %c', MIXED)} {size_of('%r')}", size_of("%c"), declared(MIXED, T, "elementwise")),
    Rule("an elementwise producer writes only its init", "proved", f"%m: {M}, %d: {ONE}", f"%l = bufferization.to_tensor %m : {M} to {ONE} %t = bufferization.alloc_tensor() copy(%l) : {ONE} {call('%t, %d', [ONE, ONE], ONE)} return %r : {ONE}",
         f"{LEND} {call('%t, %d', [ONE, ONE], ONE)} return %r : {ONE}", declared([ONE, ONE], ONE, "elementwise")),
    Rule("any other producer may return a lent operand", "unsupported", f"%m: {M}", f"%l = bufferization.to_tensor %m : {M} to {ONE} %t = bufferization.alloc_tensor() copy(%l) : {ONE} {call('%t', [ONE], ONE)} return %r : {ONE}",
         f"%t = bufferization.to_tensor %m : {M} to {ONE} {call('%t', [ONE], ONE)} return %r : {ONE}", declared([ONE], ONE)),
    Rule("an assert in a helper is a stop", "refuted", "%c: i1", "func.call @check(%c) : (i1) -> ()", "", 'func.func @check(%c: i1) { cf.assert %c, "stop" return }'),
    is_defined("a product of defined scalars is defined", "proved", "%x", ["i8"]),
    is_defined("a product of undef may be undef", "refuted", "%x, %undef", ["i8", "i8"]),
    is_defined("a product of a tensor may be undef", "refuted", "%a", [T]),
    *(on_splats("a better-defined operand", "proved", "%a, %e", "%a, %b", ending) for ending in (RETURN, FIRST)),
    *(on_splats("another value of one operand", "refuted", "%a, %b", "%a, %c", ending) for ending in (RETURN, FIRST)),
]
# fmt: on
