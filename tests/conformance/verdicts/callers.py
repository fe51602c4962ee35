"""What callers and callees see: calls that do not return, globals, leaks, and ops whose meaning is unknown."""

from tests.conformance.verdicts.table import ZERO, M, Rewrite, T

AB = "%a: i8, %b: i8"
DECLARED = (
    "func.func private @g() func.func private @h(i8) func.func private @pure(i8) -> i8 attributes {llvm.readnone}"
)
CALL, OP, DIVIDE = "func.call @g() : () -> ()", '"some.op"() : () -> ()', "%q = arith.divui %a, %b : i8"
GUARD = f"%bad = arith.cmpi eq, %b, %zero : i8 scf.if %bad {{ {CALL} }}"
GET, CELL = "%w = memref.get_global @w : memref<i8>", "%w[] : memref<i8>"
STORE, RELOAD = f"{GET} memref.store %zero, {CELL}", f"%r = memref.load {CELL} return %r : i8"
PUBLIC, PRIVATE = (f"{DECLARED} memref.global {each} @w : memref<i8> = dense<0>" for each in ("", '"private"'))
NAMING = '"some.op"() {cell = @w} : () -> ()'
PAIR, STRIDED = "memref<2xi8>", "memref<1xi8, strided<[1], offset: ?>>"
DYNAMIC = "memref<?xi8, strided<[?], offset: ?>>"


def repeated(body: str) -> str:
    return f"scf.for %i = %c0 to %n step %c1 {{ {body} }}"


def new(name: str, type: str = M) -> str:
    return f"{name} = memref.alloc() : {type}"


def free(name: str, type: str = M) -> str:
    return f"memref.dealloc {name} : {type}"


def half(name: str, offset: str) -> str:
    return f"{name} = memref.subview %m[{offset}] [1] [1] : {PAIR} to {STRIDED}"


def loose(name: str) -> str:
    return f"{new(name + '0')} {name} = memref.cast {name}0 : {M} to {STRIDED}"


def passing(view: str) -> str:
    return f"{view} func.call @g(%v) : ({DYNAMIC}) -> ()"


def shown(*names: str) -> str:
    return " ".join(f'"some.show"({name}) : (i8) -> ()' for name in names)


USED = f"{new('%m')} memref.store %zero, %m[%c0] : {M}"
BOTH = f"return %p, %q : {STRIDED}, {STRIDED}"
TENSOR = f"%t = tensor.from_elements %zero : {T} %r = tensor.extract %t[%c0] : {T} return %r : i8"
BUFFER = f"{new('%t')} memref.store %zero, %t[%c0] : {M} %r = memref.load %t[%c0] : {M} return %r : i8"
CONVERTED = '%r = "some.convert"(%a) : (i8) -> i8'
TWICE = "%x = func.call @pure(%a) : (i8) -> i8 %y = func.call @pure(%a) : (i8) -> i8 return %x, %y : i8, i8"

# fmt: off
CASES = [
    Rewrite("a guard that may exit is dropped", "refuted", AB, f"{GUARD} {DIVIDE}", DIVIDE, DECLARED),
    Rewrite("a guard that may exit is dropped in a loop", "refuted", f"{AB}, %n: index", repeated(f"{GUARD} {DIVIDE}"), repeated(DIVIDE), DECLARED),
    Rewrite("a guard that may exit is dropped from a loop", "refuted", f"{AB}, %n: index", f"{repeated(GUARD)} {DIVIDE}", f"{repeated('')} {DIVIDE}", DECLARED),
    Rewrite("a guard that may exit is dropped in each thread", "refuted", AB, *(f"scf.forall (%i) in (2) {{ {each} {DIVIDE} }}" for each in (GUARD, "")), DECLARED),
    Rewrite("UB moves in front of a call", "refuted", AB, f"{CALL} {DIVIDE}", f"{DIVIDE} {CALL}", DECLARED),
    Rewrite("UB moves in front of a loop with a call", "refuted", f"{AB}, %n: index", f"{repeated(CALL)} {DIVIDE}", f"{DIVIDE} {repeated(CALL)}", DECLARED),
    Rewrite("UB moves behind a call", "proved", AB, f"{DIVIDE} {CALL}", f"{CALL} {DIVIDE}", DECLARED),
    Rewrite("UB moves in front of an unknown op", "unsupported", AB, f"{OP} {DIVIDE}", f"{DIVIDE} {OP}"),
    Rewrite("UB moves in front of a print", "proved", AB, f"vector.print %a : i8 {DIVIDE}", f"{DIVIDE} vector.print %a : i8"),
    Rewrite("a call before certain UB gets another value", "refuted", AB, *(f"func.call @h({name}) : (i8) -> () %q = arith.divui %a, %zero : i8" for name in ("%a", "%b")), DECLARED),
    Rewrite("a store moves across a call", "proved", f"%m: {M}", f"{CALL} memref.store %zero, %m[%c0] : {M}", f"memref.store %zero, %m[%c0] : {M} {CALL}", DECLARED),
    Rewrite("a public global is forwarded across a call", "refuted", "", f"{STORE} {CALL} {RELOAD}", f"{STORE} {CALL} {ZERO}", PUBLIC),
    Rewrite("a public global is stored after a call", "refuted", "", f"{STORE} {CALL} memref.store %undef, {CELL}", f"{CALL} {STORE}", PUBLIC),
    Rewrite("a public global is loaded before a loop with a call", "refuted", "%n: index", f"{GET} {repeated(CALL)} {RELOAD}", f"{GET} %r = memref.load {CELL} {repeated(CALL)} return %r : i8", PUBLIC),
    Rewrite("a public global is loaded after the same loop", "proved", "%n: index", f"{GET} {repeated(CALL)} {RELOAD}", f"{repeated(CALL)} {GET} {RELOAD}", PUBLIC),
    Rewrite("a private global is forwarded across a call", "proved", "", f"{STORE} {CALL} {RELOAD}", f"{STORE} {CALL} {ZERO}", PRIVATE),
    Rewrite("a public global is forwarded across an unknown op", "unsupported", "", f"{STORE} {OP} {RELOAD}", f"{STORE} {OP} {ZERO}", PUBLIC),
    Rewrite("a private global is forwarded across an op that names it", "unsupported", "", f"{STORE} {NAMING} {RELOAD}", f"{STORE} {NAMING} {ZERO}", PRIVATE),
    Rewrite("a callee gets another static layout", "unsupported", f"%m: {M}", f"func.call @g(%m) : ({M}) -> ()", f"%v = memref.cast %m : memref<1 x i8> to {STRIDED} func.call @g(%v) : ({M}) -> ()", f"func.func private @g({M})", in_target=(f"({M})", f"({STRIDED})")),
    Rewrite("a callee gets another offset", "unknown", "", passing(f"{new('%m')} %v = memref.cast %m : {M} to {DYNAMIC}"), passing(f"{new('%m', PAIR)} {half('%h', '%c1')} %v = memref.cast %h : {STRIDED} to {DYNAMIC}"), f"func.func private @g({DYNAMIC})"),
    Rewrite("a dealloc is dropped", "refuted", "", f"{USED} {free('%m')}", USED),
    Rewrite("a dealloc is dropped on one branch", "refuted", "%c: i1", f"{USED} {free('%m')}", f"{USED} scf.if %c {{ {free('%m')} }}"),
    Rewrite("a dealloc is dropped in a loop", "refuted", "%n: index", repeated(f"{USED} {free('%m')}"), repeated(USED)),
    Rewrite("a dealloc is dropped from a larger buffer", "refuted", "", f"{USED} {free('%m')}", new("%m", PAIR)),
    Rewrite("a dealloc is dropped beside tensors", "refuted", "", f"{USED} {free('%m')} {TENSOR}", f"{USED} {BUFFER}"),
    Rewrite("a dealloc_tensor is dropped", "unknown", "", f"%t = bufferization.alloc_tensor() : {T} bufferization.dealloc_tensor %t : {T}", f"%t = bufferization.alloc_tensor() : {T}"),
    Rewrite("an external global is forwarded across a call", "refuted", "", f"{STORE} {CALL} {RELOAD}", f"{STORE} {CALL} {ZERO}", PRIVATE.replace("= dense<0>", "")),
    Rewrite("a dealloc_tensor is lost", "refuted", "", f"%t = bufferization.alloc_tensor() : {T} bufferization.dealloc_tensor %t : {T}", new("%m")),
    Rewrite("a dealloc is dropped from a buffer of another type", "refuted", "", f"{USED} {free('%m')}", new("%m", "memref<1xf32>")),
    Rewrite("a buffer is hoisted without its dealloc", "refuted", "%c: i1", f"scf.if %c {{ {USED} {free('%m')} }}", f"{USED} scf.if %c {{ {free('%m')} }}"),
    Rewrite("one leak is traded for one in a loop", "refuted", "%n: index", f"{new('%k')} {repeated(USED + free('%m').rjust(40))}", repeated(USED)),
    Rewrite("a second buffer is not freed", "refuted", "", f"{USED} {free('%m')}", f"{USED} {new('%n')} {free('%m')}"),
    Rewrite("a buffer is dropped with its dealloc", "proved", "", f"{USED} {free('%m')}", ""),
    Rewrite("a buffer moves to the stack", "proved", "", f"{USED} {free('%m')}", USED.replace("alloc", "alloca")),
    Rewrite("a buffer and its dealloc are hoisted", "proved", "%n: index", repeated(f"{USED} {free('%m')}"), f"{new('%m')} {repeated('')} {free('%m')}"),
    Rewrite("a dealloc is added", "proved", "", USED, f"{USED} {free('%m')}"),
    Rewrite("bufferization frees nothing", "proved", "", TENSOR, BUFFER),
    Rewrite("bufferization frees nothing beside a dealloc", "proved", "", f"{USED} {free('%m')} {TENSOR}", f"{USED} {free('%m')} {BUFFER}"),
    Rewrite("a copy is returned in place of a freed buffer", "proved", "", f"{USED} {new('%n')} memref.copy %m, %n : {M} to {M} {free('%m')} return %n : {M}", f"{USED} return %m : {M}"),
    Rewrite("two results share an allocation", "refuted", "", f"{loose('%p')} {loose('%q')} {BOTH}", f"{new('%m', PAIR)} {half('%p', '%c0')} {half('%q', '%c1')} {BOTH}"),
    Rewrite("two results no longer share an allocation", "refuted", "", f"{new('%m', PAIR)} {half('%p', '%c0')} {half('%q', '%c1')} {BOTH}", f"{loose('%p')} {loose('%q')} {BOTH}"),
    Rewrite("an unknown op is dropped", "unsupported", "", OP, ""),
    Rewrite("an unknown op is added", "unsupported", "", "", OP),
    Rewrite("an unknown op is folded", "unsupported", AB, f"{CONVERTED} return %r : i8", "return %a : i8"),
    Rewrite("an unknown op is folded in front of a call", "unsupported", AB, f"{CONVERTED} func.call @h(%r) : (i8) -> ()", "func.call @h(%a) : (i8) -> ()", DECLARED),
    Rewrite("an unknown op is hoisted", "unsupported", "%n: index", repeated(OP), OP),
    Rewrite("two unknown ops are swapped", "unsupported", AB, shown("%a", "%b"), shown("%b", "%a")),
    Rewrite("an unknown op gets another value", "refuted", AB, shown("%a"), shown("%b")),
    Rewrite("an unknown op gets another value, and one is dropped", "refuted", AB, f"{shown('%a')} {OP}", shown("%b")),
    Rewrite("an unknown op is dropped, and a result is wrong", "refuted", AB, f"{OP} return %a : i8", "return %b : i8"),
    Rewrite("an unknown op is dropped, and a call too", "refuted", "", f"{OP} {CALL}", "", DECLARED),
    Rewrite("an unknown op is lowered to a call", "unsupported", "", OP, CALL, DECLARED),
    Rewrite("an unknown op is raised from a call", "unsupported", "", CALL, OP, DECLARED),
    Rewrite("an unknown op is lowered to a store to the global that it names", "unsupported", "", NAMING, STORE, PRIVATE),
    Rewrite("a call is dropped whose argument has an attribute", "refuted", AB, "func.call @h(%a) : (i8) -> ()", "", "func.func private @h(i8 {llvm.noundef})"),
    Rewrite("a call is dropped", "refuted", "", CALL, "", DECLARED),
    Rewrite("two calls are swapped", "refuted", AB, *(f"func.call @h({x}) : (i8) -> () func.call @h({y}) : (i8) -> ()" for x, y in (("%a", "%b"), ("%b", "%a"))), DECLARED),
    Rewrite("a pure call is dropped", "unsupported", AB, "%x = func.call @pure(%a) : (i8) -> i8", "", DECLARED),
    Rewrite("a pure call is reused", "unsupported", AB, TWICE, "%x = func.call @pure(%a) : (i8) -> i8 return %x, %x : i8, i8", DECLARED),
]
# fmt: on
