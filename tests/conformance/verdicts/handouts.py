"""Memrefs that a function returns or passes on: where they are, what they share, and who frees them."""

from tests.conformance.verdicts.callers import DYNAMIC, PAIR, STRIDED, free, half, new
from tests.conformance.verdicts.table import M, Rewrite, T

D = "memref<?xi8, strided<[1], offset: ?>>"
GLOBALS = f'memref.global "private" constant @k : {M} = dense<0> memref.global @w : {M} = dense<0>'


def aligned(name: str, alignment: int = 64, type: str = M) -> str:
    return f"{name} = memref.alloc() {{alignment = {alignment}}} : {type}"


def zeros(name: str) -> str:
    return f"{new(name)} memref.store %zero, {name}[%c0] : {M}"


def get(name: str, symbol: str) -> str:
    return f"{name} = memref.get_global {symbol} : {M}"


def either(name: str, first: str, second: str, condition: str = "%c", type: str = M) -> str:
    return f"{name} = arith.select {condition}, {first}, {second} : {type}"


def part(name: str, of: str, offset: str, size: str) -> str:
    return f"{name} = memref.subview {of}[{offset}] [{size}] [1] : {PAIR} to {D}"


def giving(*names: str, type: str = M) -> str:
    return f"return {', '.join(names)} : {', '.join([type] * len(names))}"


def call(*names: str, type: str = M) -> str:
    return f"func.call @g({', '.join(names)}) : ({', '.join([type] * len(names))}) -> ()"


def callee(*accesses: str, type: str = M) -> str:
    parameters = ", ".join(f'{type} {{bufferization.access = "{access}"}}' for access in accesses)
    return f"func.func private @g({parameters}) {GLOBALS}"


def at(offset: str) -> str:
    return f"{new('%m', PAIR)} {half('%p', offset)}"


TWO = f"{new('%p')} {new('%q')}"
BUFFERS = f"{new('%m', PAIR)} {new('%n', PAIR)}"
EITHER_HALF = f"{BUFFERS} {either('%e', '%m', '%n', type=PAIR)}"
AS_BUFFER = f"%v = bufferization.to_buffer %t read_only : {T} to memref<1xi8, strided<[?], offset: ?>> %p = memref.cast %v : memref<1xi8, strided<[?], offset: ?>> to {DYNAMIC}"
FREED = f"{new('%f')} {free('%f')}"
FREED_TENSOR = f"%t = bufferization.alloc_tensor() : {T} bufferization.dealloc_tensor %t : {T}"
TENSOR = f"%e = tensor.empty() : {T}"
FLOAT = "memref<1xf32>"
EMPTY_AND_WHOLE = part("%p", "%m", "%c0", "%c0") + " " + part("%q", "OTHER", "%c0", "%c1")
ONE_EMPTY = [f"{BUFFERS} {EMPTY_AND_WHOLE.replace('OTHER', other)}" for other in ("%n", "%m")]
HALVES_OF_K = f"%m = memref.get_global @pair : {PAIR} {half('%p', '%c0')} {half('%q', '%c1')}"
CONSTANT_PAIR = f'memref.global "private" constant @pair : {PAIR} = dense<0>'
ZEROS_APART = (
    f"{zeros('%x')} {zeros('%y')} %p = memref.cast %x : {M} to {STRIDED} %q = memref.cast %y : {M} to {STRIDED}"
)

# fmt: off
CASES = [
    Rewrite("a result is the argument in both", "proved", f"%m: {M}", giving("%m"), f"%v = memref.cast %m : {M} to {M} {giving('%v')}"),
    Rewrite("a result is either argument in both", "proved", f"%c: i1, %m: {M}, %n: {M}", f"{either('%v', '%m', '%n')} {giving('%v')}", f"%v = scf.if %c -> {M} {{ scf.yield %m : {M} }} else {{ scf.yield %n : {M} }} {giving('%v')}"),
    Rewrite("a result is no longer the argument", "refuted", f"%m: {M}", giving("%m"), f"{new('%p')} memref.copy %m, %p : {M} to {M} {giving('%p')}"),
    Rewrite("a result moves into the argument", "refuted", f"%m: {M}", f"memref.store %zero, %m[%c0] : {M} {get('%k', '@k')} {giving('%k')}", f"memref.store %zero, %m[%c0] : {M} {giving('%m')}", GLOBALS),
    Rewrite("an empty result is nowhere", "proved", f"%m: {PAIR}", f"{part('%p', '%m', '%c0', '%c0')} {giving('%p', type=D)}", f"{new('%n', PAIR)} {part('%p', '%n', '%c0', '%c0')} {giving('%p', type=D)}"),
    Rewrite("a result becomes read-only", "refuted", "", '%p = memref.get_global @own : memref<1xi8> ' + giving("%p"), f"{get('%k', '@k')} {giving('%k')}", f'{GLOBALS} memref.global "private" @own : {M} = dense<0>'),
    Rewrite("a buffer of a tensor becomes read-only", "refuted", "", *(f"%t = tensor.from_elements %zero : {T} %p = bufferization.to_buffer %t {flag} : {T} to {M} {giving('%p')}" for flag in ("", "read_only"))),
    Rewrite("a result stays read-only", "proved", "", f"{get('%k', '@k')} {giving('%k')}", f"{FREED} {get('%k', '@k')} {giving('%k')}", GLOBALS),
    Rewrite("a result leaves the heap", "unknown", "", f"{zeros('%p')} {giving('%p')}", f"%t = tensor.from_elements %zero : {T} %p = bufferization.to_buffer %t : {T} to {M} {giving('%p')}"),
    Rewrite("a result is either of two new buffers", "proved", "%c: i1", f"{TWO} {giving('%p')}", f"{TWO} {either('%v', '%p', '%q')} {giving('%v')}"),
    Rewrite("two results are never one allocation", "proved", "%c: i1", f"{TWO} {giving('%p', '%q')}", f"{TWO} {either('%v', '%p', '%q')} {either('%w', '%q', '%p')} {giving('%v', '%w')}"),
    Rewrite("two results that nobody frees come apart", "proved", "", f"{HALVES_OF_K} {giving('%p', '%q', type=STRIDED)}", f"{ZEROS_APART} {giving('%p', '%q', type=STRIDED)}", CONSTANT_PAIR),
    *(Rewrite(f"the {which} result, which nobody frees, joins an allocation", "proved", "", f"{HALVES_OF_K} {new('%x')} %v = memref.cast %x : {M} to {STRIDED} {giving(*names, type=STRIDED)}",
              f"{new('%m', PAIR)} {half('%p', '%c0')} {half('%v', '%c1')} memref.store %zero, %p[%c0] : {STRIDED} {giving(*names, type=STRIDED)}", CONSTANT_PAIR)
      for which, names in (("first", ("%p", "%v")), ("second", ("%v", "%p")))),
    Rewrite("two results become one", "refuted", "", f"{TWO} {giving('%p', '%q')}", f"{TWO} {giving('%p', '%p')}"),
    Rewrite("a result keeps its alignment", "proved", "", f"{aligned('%p')} {giving('%p')}", f"{FREED} {aligned('%p')} {giving('%p')}"),
    Rewrite("a result moves off its alignment", "unknown", "", *(f"{aligned('%m', type=PAIR)} {half('%p', offset)} {giving('%p', type=STRIDED)}" for offset in ("%c0", "%c1"))),
    Rewrite("a result without an alignment moves", "proved", "", *(f"{at(offset)} {giving('%p', type=STRIDED)}" for offset in ("%c0", "%c1"))),
    Rewrite("a result is aligned on one branch in both", "proved", "%c: i1", *(f"{extra} {aligned('%p')} {new('%q')} {either('%v', '%p', '%q')} {giving('%v')}" for extra in ("", f"%u = memref.alloca() : {M}"))),
    Rewrite("a buffer that is returned has not leaked", "proved", "", f"{FREED} {get('%k', '@k')} {giving('%k')}", f"{zeros('%p')} {giving('%p')}", GLOBALS),
    Rewrite("a leak changes to a type that is never freed", "proved", "", f"{FREED} {new('%p', FLOAT)} {new('%q', 'memref<1xi16>')}", f"{FREED} {new('%p', FLOAT)} {new('%q', FLOAT)}"),
    Rewrite("a leak changes to a type that is freed", "refuted", "", f"{FREED} {new('%p', FLOAT)}", new("%f")),
    Rewrite("a tensor is dropped with its dealloc_tensor", "proved", "", FREED_TENSOR, ""),
    Rewrite("a dealloc_tensor stays on its branch", "proved", "%c: i1", f"scf.if %c {{ {FREED_TENSOR} }}", f"scf.if %c {{ {FREED_TENSOR} }} {TENSOR}"),
    Rewrite("two operands become one", "refuted", "", f"{TWO} {call('%p', '%q')}", f"{TWO} {call('%p', '%p')}", callee("read", "read")),
    Rewrite("a written operand is another in both", "proved", "", f"{new('%p')} {call('%p', '%p')}", f"{TWO} {call('%q', '%q')}", callee("read-write", "read")),
    *(Rewrite(f"an empty {which} operand shares no cell", "proved", "", *(f"{each} {call(*names, type=D)}" for each in ONE_EMPTY), callee("read-write", "read-write", type=D))
      for which, names in (("first", ("%p", "%q")), ("second", ("%q", "%p")))),
    Rewrite("an operand leaves a global", "unknown", "", f"{get('%w', '@w')} {call('%w')}", f"{get('%w', '@w')} {new('%p')} memref.copy %w, %p : {M} to {M} {call('%p')}", callee("read")),
    Rewrite("an operand stays in a global", "proved", "", f"{get('%w', '@w')} {call('%w')}", f"{FREED} {get('%w', '@w')} {call('%w')}", callee("read")),
    Rewrite("an operand that is only read gets another offset", "unknown", "%c: i1", *(f"{EITHER_HALF} {part('%p', '%e', offset, '%c1')} {call('%p', type=D)}" for offset in ("%c0", "%c1")), callee("read", type=D)),
    Rewrite("the buffer of a tensor has no fixed layout", "proved", f"%t: {T}", *(f"{extra} {AS_BUFFER} {call('%p', type=DYNAMIC)}" for extra in ("", FREED)), callee("read", type=DYNAMIC)),
]
# fmt: on
