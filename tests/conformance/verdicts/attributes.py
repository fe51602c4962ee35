"""Attributes, properties and type parameters: none is ignored."""

from tests.conformance.verdicts.table import ZERO, M, Rewrite, T

SUM, SWAPPED = (f"%r = arith.addi {operands} ATTRIBUTES : i8 return %r : i8" for operands in ("%a, %b", "%b, %a"))
AB, MN = "%a: i8, %b: i8", f"%m: {M}, %n: {M}"
FORWARDED = f"memref.store %zero, %m[%c0] : {M} memref.store %undef, %n[%c0] : {M}"
RELOADED = f"{FORWARDED} %r = memref.load %m[%c0] : {M} return %r : i8"
NOALIAS = f"%m: {M} {{llvm.noalias}}, %n: {M}"
SPARSE = "tensor<1xi8, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>"
WIDE = "memref<8xi32>"
WEIGHTS = 'memref.global "private" constant @w : memref<i8> = dense<1>'


def tagged(text: str, attributes: str) -> str:
    return text.replace("ATTRIBUTES", f"{{{attributes}}}")


def rounded(mode: int, operands: str = "%x, %y") -> str:
    return f'%r = "arith.divf"({operands}) <{{roundingmode = {mode} : i32}}> : (f32, f32) -> f32 return %r : f32'


def loaded(position: str, attributes: str = "", view: str = "%m") -> str:
    return f"%r = memref.load {view}[{position}] {{{attributes}}} : {WIDE} return %r : i32"


def allocated(attributes: str) -> str:
    return f"%m = memref.alloc() {{{attributes}}} : {WIDE}"


def linearized(promise: str) -> str:
    return f"%r = affine.linearize_index {promise} [%i, %j] by (4, 8) : index return %r : index"


def encoded(encoding: str) -> str:
    type = f"tensor<1xi8, {encoding}>"
    return f"%t = tensor.from_elements %a : {type} %r = tensor.extract %t[%c0] : {type} return %r : i8"


def inserted(type: str, value: str) -> str:
    return f"%e = tensor.empty() : {type} %r = tensor.insert {value} into %e[%c0] : {type} return %r : {type}"


APART = f"%other = memref.alloc() : {M} func.call @g(%other, %m) : ({M}, {M}) -> ()"
PROMISED_CALLEE = f"func.func private @g(%m: {M} {{llvm.noalias}}, %n: {M}) {{ return }}"

# fmt: off
CASES = [
    Rewrite("an inert attribute is added", "proved", AB, tagged(SUM, ""), tagged(SWAPPED, "__test_pipelining_stage__ = 1")),
    Rewrite("a dialect's attribute is kept", "proved", AB, tagged(SUM, "acme.tag"), tagged(SWAPPED, "acme.tag")),
    Rewrite("a dialect's attribute is added", "unsupported", AB, tagged(SUM, ""), tagged(SUM, "acme.tag")),
    Rewrite("a dialect's attribute is dropped", "unsupported", AB, tagged(SUM, "acme.tag"), tagged(SUM, "")),
    Rewrite("a dialect's attribute is changed", "unsupported", AB, tagged(SUM, "acme.tag = 1"), tagged(SUM, "acme.tag = 2")),
    Rewrite("an attribute that may be the op's own", "unsupported", AB, tagged(SUM, "saturating"), tagged(SWAPPED, "saturating")),
    Rewrite("an attribute of another op", "unsupported", AB, tagged(SUM, "alignment = 4"), tagged(SWAPPED, "alignment = 4")),
    Rewrite("a misspelt attribute of ours", "error", AB, tagged(SUM, "sliceproof.define"), tagged(SUM, "")),
    Rewrite("a misplaced attribute of ours", "error", AB, tagged(SUM, "sliceproof.elementwise"), tagged(SUM, "")),
    Rewrite("an attribute of ours on an argument", "error", "%a: i8 {sliceproof.defined}", "", ""),
    Rewrite("a newer property is kept", "unchanged", "%x: f32, %y: f32", rounded(1), rounded(1)),
    Rewrite("a newer property is changed", "unknown", "%x: f32, %y: f32", rounded(1), rounded(2)),
    Rewrite("a property that we know nothing of", "unsupported", AB, tagged(SUM, ""), '%r = "arith.addi"(%a, %b) <{saturating}> : (i8, i8) -> i8 return %r : i8'),
    Rewrite("a property that is no attribute is added", "refuted", "%i: index, %j: index", linearized(""), linearized("disjoint")),
    Rewrite("a property that is no attribute is kept", "proved", "%i: index, %j: index", linearized("disjoint"), f"%k = index.add %i, %j {linearized('disjoint')}"),
    Rewrite("an argument's attribute is added", "unsupported", "%a: i8", "", "", in_target=("%a: i8", "%a: i8 {llvm.noundef}")),
    Rewrite("an argument's promise may rule out a counterexample", "unsupported", "%a: i8 {llvm.range = #llvm.constant_range<i8, 0, 1>}", "return %a : i8", ZERO),
    Rewrite("an argument becomes writable", "unsupported", f"%t: {T} {{bufferization.writable = false}}", "", "", in_target=("false", "true")),
    Rewrite("a function becomes private", "unsupported", "", "", "", in_target=("func.func", "func.func private")),
    Rewrite("noalias is used", "proved", NOALIAS, RELOADED, f"{FORWARDED} {ZERO}"),
    Rewrite("noalias is not there to use", "refuted", MN, f"{FORWARDED} {ZERO}", RELOADED),
    Rewrite("noalias is added", "unsupported", MN, RELOADED, RELOADED, in_target=(MN, NOALIAS)),
    Rewrite("noalias is added beside a call", "unsupported", f"%m: {M}", *["func.call @g() : () -> ()"] * 2, "func.func private @g()", in_target=(f"%m: {M}", f"%m: {M} {{llvm.noalias}}")),
    Rewrite("a callee uses its noalias", "unknown", MN, *[f"%r = func.call @g(%m, %n) : ({M}, {M}) -> i8 return %r : i8"] * 2, f"func.func private @g({NOALIAS}) -> i8 {{ %c0 = index.constant 0 %a = arith.constant 0 : i8 %b = arith.constant 1 : i8 memref.store %a, %m[%c0] : {M} memref.store %b, %n[%c0] : {M} %x = memref.load %m[%c0] : {M} return %x : i8 }}", in_target=("return %x", "return %a")),
    Rewrite("noalias is dropped", "proved", NOALIAS, RELOADED, RELOADED, in_target=(NOALIAS, MN)),
    Rewrite("noalias is added to a declaration", "unsupported", f"%m: {M}", *[f"func.call @g(%m, %m) : ({M}, {M}) -> ()"] * 2, f"func.func private @g({M} {{}}, {M})", in_target=("{}", "{llvm.noalias}")),
    Rewrite("a declaration gets a C interface", "unsupported", "", *["func.call @g() : () -> ()"] * 2, "func.func private @g() attributes {no_inline}", in_target=("no_inline", "llvm.emit_c_interface")),
    Rewrite("a sparse tensor becomes a memref", "error", f"%t: {SPARSE}", "", "", in_target=(SPARSE, M)),
    Rewrite("a callee's noalias is kept", "proved", f"%m: {M}", APART, f"%n = memref.alloca() : {M} func.call @g(%m, %n) : ({M}, {M}) -> ()", PROMISED_CALLEE),
    Rewrite("a callee's noalias is kept on each path", "proved", f"%m: {M}, %c: i1", APART, f"%a = memref.alloca() : {M} %p = arith.select %c, %m, %a : {M} %q = arith.select %c, %a, %m : {M} func.call @g(%p, %q) : ({M}, {M}) -> ()", PROMISED_CALLEE),
    Rewrite("a callee's noalias is given a global", "unsupported", f"%m: {M}", APART, f"%w = memref.get_global @w : {M} func.call @g(%w, %m) : ({M}, {M}) -> ()", f"{PROMISED_CALLEE} memref.global @w : {M}"),
    Rewrite("the noalias of a callee's second parameter is kept", "proved", f"%m: {M}", *(f"{each} %n = memref.alloca() : {M} func.call @g(%m, %n) : ({M}, {M}) -> ()" for each in ("", "%k = index.add %c0, %c1")), f"func.func private @g(%m: {M}, %n: {M} {{llvm.noalias}}) {{ return }}"),
    Rewrite("a callee's noalias is broken", "unsupported", f"%m: {M}", f"%n = memref.alloca() : {M} func.call @g(%m, %n) : ({M}, {M}) -> ()", f"func.call @g(%m, %m) : ({M}, {M}) -> ()", PROMISED_CALLEE),
    Rewrite("a load promises an alignment", "refuted", f"%m: {WIDE}", loaded("%c1"), loaded("%c1", "alignment = 16")),
    Rewrite("a load promises an argument's alignment", "unknown", f"%m: {WIDE}", loaded("%c0"), loaded("%c0", "alignment = 16")),
    Rewrite("a load promises its element's alignment", "proved", f"%m: {WIDE}", loaded("%c1"), loaded("%c1", "alignment = 4")),
    Rewrite("a load promises less alignment", "proved", f"%m: {WIDE}, %i: index", loaded("%i", "alignment = 16"), loaded("%i", "alignment = 8")),
    Rewrite("a load promises its allocation's alignment", "proved", "", f"{allocated('alignment = 16')} {loaded('%c0')}", f"{allocated('alignment = 16')} {loaded('%c0', 'alignment = 16')}"),
    Rewrite("a load promises the alignment of a view", "proved", "", "", "%m = memref.alloca() {alignment = 16} : memref<8xi32> %v = memref.subview %m[3] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: 3>> %x = memref.load %v[%c1] {alignment = 16} : memref<2xi32, strided<[1], offset: 3>>"),
    Rewrite("a load of an opaque element promises no alignment", "proved", "%m: memref<1xcomplex<f32>>", "", "%x = memref.load %m[%c0] {alignment = 1} : memref<1xcomplex<f32>>"),
    Rewrite("a result loses its alignment", "refuted", "", *(f"{allocated(each)} return %m : {WIDE}" for each in ("alignment = 64", "alignment = 16"))),
    Rewrite("a result gains an alignment", "proved", "", *(f"{allocated(each)} return %m : {WIDE}" for each in ("", "alignment = 64"))),
    Rewrite("an operand loses its alignment", "refuted", "", *(f"{allocated(each)} func.call @g(%m) : ({WIDE}) -> ()" for each in ("alignment = 64", "")), f"func.func private @g({WIDE})"),
    Rewrite("an empty sparse tensor", "unsupported", "%a: i8", inserted(SPARSE, "%undef"), inserted(SPARSE, "%a")),
    Rewrite("a sparse tensor is passed on", "proved", f"%t: {SPARSE}", f"return %t : {SPARSE}", f"%k = index.add %c0, %c1 return %t : {SPARSE}"),
    Rewrite("an encoding is kept", "proved", "%a: i8", encoded('"tiled"'), "%k = index.add %c0, %c1 " + encoded('"tiled"')),
    Rewrite("an encoding is changed", "unsupported", "%a: i8", encoded('"tiled"'), encoded('"packed"')),
    Rewrite("an unknown op names a constant that changes", "unsupported", "", *['"some.op"() {weights = @w} : () -> ()'] * 2, WEIGHTS, in_target=("dense<1>", "dense<2>")),
    Rewrite("an unknown op names a constant that stays", "proved", "", '"some.op"() {weights = @w} : () -> ()', '"some.op"() {weights = @w} : () -> () %k = index.add %c0, %c1', WEIGHTS),
]
# fmt: on
