"""Unregistered ops, functions without a body, and registered ops without an entry."""

from tests.conformance.verdicts.table import ZERO, M, Rewrite, T, zero_if_defined

BUFFERIZED = T, M
ALLOC, LOAD = f"%m = memref.alloc() : {M}", f"%r = memref.load %m[%c0] : {M}"
CONSTANT = f"%m = memref.get_global @constant : {M}"


def declared(type: str, access: str = "read-write") -> str:
    return f'func.func private @g({type} {{bufferization.access = "{access}"}})'


def with_constant(value: str) -> str:
    return f'{declared(M)} memref.global "private" constant @constant : {M} = {value}'


def passing(name: str, type: str) -> str:
    return f"func.call @g({name}) : ({type}) -> ()"


def answer(operands: str, types: str, result: str = "i8") -> str:
    return f'%r = "some.op"({operands}) : ({types}) -> {result}'


def generated(element: str) -> str:
    """A tensor of the value `%y`, which a payload computes."""
    return f"%t = tensor.generate {{ ^bb0(%i: index): {element} tensor.yield %y : f32 }} : tensor<1xf32> return %t : tensor<1xf32>"


def real_sign(number: str) -> str:
    return generated(f"%s = complex.sign {number} : complex<f32> %y = complex.re %s : complex<f32>")


ONE = generated("%y = arith.constant 1.0 : f32")
# fmt: off
CASES = [
    Rewrite("another op", "unsupported", "", '"some.op"() : () -> ()', '"other.op"() : () -> ()'),
    Rewrite("another attribute", "unsupported", "", '"some.op"() {n = 1} : () -> ()', '"some.op"() {n = 2} : () -> ()'),
    Rewrite("the marker of an analysis", "proved", "", '"some.op"() : () -> ()', '"some.op"() {__inplace_operands_attr__ = []} : () -> ()'),
    Rewrite("a returned tensor becomes a memref", "proved", "", *[f"{answer('', '', T)} return %r : {T}"] * 2, in_target=BUFFERIZED),
    Rewrite("a returned memref may be any buffer", "unsupported", "", answer("", "", M), f"{ALLOC} {answer('', '', M)}"),
    Rewrite("a tensor that is not read", "proved", f"%a: {T}, %b: {T}", passing("%a", T), passing("%b", T), declared(T, "write")),
    Rewrite("a scalar is always read", "refuted", "%a: i8, %b: i8", passing("%a", "i8"), passing("%b", "i8"), declared("i8", "none")),
    Rewrite("a memref that is neither read nor written", "proved", f"%a: {M}", f"{ALLOC} memref.store %zero, %m[%c0] : {M} {passing('%m', M)}", f"{ALLOC} {passing('%m', M)}", declared(M, "none")),
    Rewrite("a memref that may be written in part", "unsupported", "", f"{ALLOC} memref.store %zero, %m[%c0] : {M} {passing('%m', M)} {LOAD} return %r : i8", f"{ALLOC} {passing('%m', M)} {LOAD} return %r : i8", declared(M, "write")),
    Rewrite("a tensor that is only written becomes a memref", "proved", f"%a: {T}", passing("%a", T), passing("%a", T), declared(T, "write"), BUFFERIZED),
    Rewrite("a callee may change a memref", "refuted", f"%m: {M}", f"{passing('%m', M)} {LOAD} return %r : i8", f"{LOAD} {passing('%m', M)} return %r : i8", declared(M)),
    Rewrite("what a callee leaves is not undef", "refuted", f"%m: {M}", passing("%m", M), f"{passing('%m', M)} memref.store %zero, %m[%c0] : {M}", declared(M)),
    Rewrite("what a callee leaves may be undef", "refuted", f"%m: {M}", f"{passing('%m', M)} {ZERO}", f"{passing('%m', M)} {LOAD} {zero_if_defined('%r')}", declared(M)),
    Rewrite("a callee may not define a constant's undef", "refuted", "", f"{ALLOC} {passing('%m', M)}", f"{CONSTANT} {passing('%m', M)}", with_constant("uninitialized")),
    Rewrite("a callee that spares a constant spares its copy", "proved", "", f"{CONSTANT} {passing('%m', M)} {ZERO}",
            f"{ALLOC} memref.store %zero, %m[%c0] : {M} {passing('%m', M)} {LOAD} return %r : i8", with_constant("dense<0>")),
    Rewrite("a constant that is not passed excuses nothing", "refuted", "", f"{ALLOC} memref.store %zero, %m[%c0] : {M} %k = memref.get_global @constant : {M} %no = arith.cmpi ne, %c0, %c0 : index %v = arith.select %no, %k, %m : {M} {passing('%v', M)} {ZERO}",
            f"{ALLOC} memref.store %zero, %m[%c0] : {M} {passing('%m', M)} {LOAD} return %r : i8", with_constant("dense<0>")),
    Rewrite("a scalar from defined scalars is defined", "proved", "%x: i8", f"{answer('%x', 'i8')} {ZERO}", f"{answer('%x', 'i8')} {zero_if_defined('%r')}"),
    *(Rewrite(f"a scalar from {name} may be undef", "refuted", f"%x: i8, %t: {T}", f"{op} {ZERO}", f"{op} {zero_if_defined('%r')}")
      for name, op in (("undef", answer("%x, %undef", "i8, i8")), ("a tensor", answer("%t", T)))),
    Rewrite("a tensor from scalars may hold undef", "refuted", "", f"{answer('', '', T)} {ZERO}", f"{answer('', '', T)} %e = tensor.extract %r[%c0] : {T} {zero_if_defined('%e')}"),
    Rewrite("arithmetic with no entry spreads undef", "proved", "", f"%u = ub.poison : complex<f32> {real_sign('%u')}", ONE),
    Rewrite("arithmetic with no entry is not undef", "unknown", "%x: complex<f32>", real_sign("%x"), ONE),
    Rewrite("another op with no entry in a payload", "unsupported", "", ONE, generated("%k = llvm.mlir.constant(1 : i64) : i64 %y = arith.constant 1.0 : f32")),
]
# fmt: on
