"""Where MLIR allows several outcomes, or the machine has limits, a target must be right for all."""

from tests.conformance.verdicts.table import ZERO, M, Rewrite

XY, T4 = "%x: f32, %y: f32", "tensor<4xi8>"
BIG = "%k = arith.constant 4611686018427387904 : index"
THERE_AND_BACK = f"{BIG} %p = arith.muli %i, %k : index %r = arith.divsi %p, %k : index return %r : index"
SAME = "return %i : index"


def floats(*lines: str, result: str = "f32") -> str:
    return f"{' '.join(lines)} return %r : {result}"


def maxnum(operands: str, name: str = "%r") -> str:
    return f"{name} = arith.maxnumf {operands} : f32"


def bits(name: str) -> str:
    return f"%r = arith.bitcast {name} : f32 to i32"


def mask(digits: str) -> str:
    return f"%m = arith.constant {digits} : f32"


ORDERED = "%m = arith.maximumf %x, %y : f32 %a = arith.cmpf uno, %x, %x : f32 %b = arith.cmpf uno, %y, %y : f32 %s = arith.select %b, %x, %m : f32 %r = arith.select %a, %y, %s : f32"
EXPANDED = "%g = arith.cmpf ugt, %x, %y : f32 %s = arith.select %g, %x, %y : f32 %n = arith.cmpf uno, %x, %x : f32 %r = arith.select %n, %y, %s : f32"
TIMES_ONE = "%one = arith.constant 1.0 : f32 %p = arith.mulf %x, %one : f32"
FLOAT_ZERO = "%z = arith.constant 0.0 : f32"


def counted(type: str, upper: object, step: int, keyword: str = "") -> str:
    bound = f"arith.constant {upper} : {type}" if isinstance(upper, int) else upper
    return f"""%low = arith.constant 0 : {type} %high = {bound} %step = arith.constant {step} : {type} %one = arith.constant 1 : i8
    %r = scf.for {keyword} %j = %low to %high step %step iter_args(%s = %zero) -> i8 : {type} {{ %t = arith.addi %s, %one : i8 scf.yield %t : i8 }} return %r : i8"""


def cut(limit: int) -> str:
    return f"%limit = arith.constant {limit} : index " + counted("index", "arith.minsi %n, %limit : index", 1)


def carried(allocation: str, trips: str) -> str:
    return f"""%b = scf.for %j = %c0 to {trips} step %c1 iter_args(%a = %m) -> {M} {{ %new = memref.{allocation}() : {M} memref.store %zero, %new[%c0] : {M} scf.yield %new : {M} }}
    %r = memref.load %b[%c0] : {M} return %r : i8"""


def scratch(allocation: str) -> str:
    return f"scf.for %j = %c0 to %n step %c1 {{ %s = memref.{allocation}() : {M} memref.store %zero, %s[%c0] : {M} %x = memref.load %s[%c0] : {M} vector.print %x : i8 }}"


def scaled(type: str, factor: int, *casts: str) -> tuple[str, str]:
    """`%i`, and the same multiplied and divided again."""
    start = " ".join(casts) or f"%i = arith.index_cast %n : {type} to index"
    return f"{start} {SAME}", f"{start} {THERE_AND_BACK.replace(str(2**62), str(factor))}"


def threads(body: str, count: str = "4", type: str = T4) -> str:
    return f"""%r = scf.forall (%i) in ({count}) shared_outs(%o = %t) -> {type} {{ %j = affine.apply affine_map<(i) -> (i + 1)>(%i) {body}
    scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {type} }} }} return %r : {type}"""


def taken(source: str, offset: str, type: str = T4, name: str = "%p") -> str:
    return f"{name} = tensor.extract_slice {source}[{offset}] [1] [1] : {type} to tensor<1xi8>"


def filled(destination: str) -> str:
    return f"{destination} %p = linalg.fill ins(%zero : i8) outs(%d : tensor<1xi8>) -> tensor<1xi8>"


DYNAMIC = "tensor<?xi8>"
ANY = f"%t: {DYNAMIC}, %n: index"
LANE = "%x = vector.extract %v[%p] : i8 from vector<2xi8>"
ACROSS = f"%l = index.constant {2**63 - 1} %u = index.constant {1 - 2**63} scf.for unsigned %i = %l to %u step %c1 {{ BODY vector.print %b : i1 }}"
HINTED = "%t = bufferization.alloc_tensor() size_hint = %h : tensor<1xi8>"
EMPTY = "%d = tensor.empty() : tensor<1xi8>"
TABLE = f"%k = arith.constant dense<{list(range(2000))}> : tensor<2000xi32>"

# fmt: off
CASES = [
    Rewrite("maxnumf for an ordered maximum", "unknown", XY, floats(ORDERED), floats(maxnum("%x, %y"))),
    Rewrite("an ordered maximum for maxnumf", "proved", XY, floats(maxnum("%x, %y")), floats(ORDERED)),
    Rewrite("maxnumf is expanded", "proved", XY, floats(maxnum("%x, %y")), floats(EXPANDED)),
    Rewrite("maxnumf takes its first zero", "proved", XY, floats(maxnum("%x, %y")), floats(EXPANDED.replace("ugt", "uge"))),
    Rewrite("one of two maxnumf gets its constant on the right", "proved", XY, *(f"{FLOAT_ZERO} {maxnum(each)} {maxnum('%x, %y', '%s')} return %r, %s : f32, f32" for each in ("%z, %x", "%x, %z"))),
    Rewrite("the bits of a sum are folded", "proved", "", floats(mask("1.0"), "%s = arith.addf %m, %m : f32", bits("%s"), result="i32"), floats("%r = arith.constant 0x40000000 : i32", result="i32")),
    Rewrite("maxnumf is commuted", "proved", XY, floats(maxnum("%x, %y")), floats(maxnum("%y, %x"))),
    Rewrite("maxnumf gets its constant on the right", "proved", XY, floats(FLOAT_ZERO, maxnum("%z, %x")), floats(FLOAT_ZERO, maxnum("%x, %z"))),
    Rewrite("maxnumf is run in both orders", "unknown", XY, f"{maxnum('%x, %y')} return %r, %r : f32, f32", f"{maxnum('%x, %y')} {maxnum('%y, %x', '%s')} return %r, %s : f32, f32"),
    Rewrite("maxnumf becomes minnumf", "refuted", XY, floats(maxnum("%x, %y")), floats("%r = arith.minnumf %x, %y : f32")),
    Rewrite("two NaNs as masks", "unknown", "", *(floats(mask(each), bits("%m"), result="i32") for each in ("0x7FFFFFFF", "0xFFFFFFFF"))),
    Rewrite("a signalling NaN as a mask", "unknown", "", *(floats(mask(each), bits("%m"), result="i32") for each in ("0x7F800001", "0x7FC00001"))),
    Rewrite("two NaNs as results", "unknown", "", *(f"{mask(each)} return %m : f32" for each in ("0x7FFFFFFF", "0xFFFFFFFF"))),
    Rewrite("two NaNs as signs", "unknown", XY, *(floats(mask(each), "%r = math.copysign %x, %m : f32") for each in ("0x7FC00000", "0xFFC00000"))),
    Rewrite("the bits of a NaN are folded", "proved", "", floats(mask("0x7F800001"), bits("%m"), result="i32"), floats("%r = arith.constant 0x7F800001 : i32", result="i32")),
    Rewrite("arithmetic in front of a bitcast", "unknown", XY, floats(bits("%x"), result="i32"), floats(TIMES_ONE, bits("%p"), result="i32")),
    Rewrite("arithmetic in front of a sign", "unknown", XY, floats("%r = math.copysign %y, %x : f32"), floats(TIMES_ONE, "%r = math.copysign %y, %p : f32")),
    Rewrite("arithmetic in front of a vector.bitcast", "unknown", XY, *(f"{TIMES_ONE} %v = vector.broadcast {name} : f32 to vector<1xf32> %r = vector.bitcast %v : vector<1xf32> to vector<1xi32> return %r : vector<1xi32>" for name in ("%x", "%p"))),
    Rewrite("arithmetic in front of a bitcast that is not supported", "unsupported", XY, *(f"{TIMES_ONE} %v = vector.broadcast {name} : f32 to vector<[1]xf32> %r = vector.bitcast %v : vector<[1]xf32> to vector<1xi32> return %r : vector<1xi32>" for name in ("%x", "%p"))),
    Rewrite("a sum is computed in both orders", "unknown", XY, *(f"%p = arith.addf %x, %y : f32 %q = arith.addf {operands} : f32 %a = arith.bitcast %p : f32 to i32 %b = arith.bitcast %q : f32 to i32 %r = arith.xori %a, %b : i32 return %r : i32" for operands in ("%x, %y", "%y, %x"))),
    Rewrite("a bitcast and back", "proved", "%a: i32", floats("%f = arith.bitcast %a : i32 to f32", bits("%f"), result="i32"), "return %a : i32"),
    Rewrite("negation flips the sign bit", "proved", XY, floats("%n = arith.negf %x : f32", bits("%n"), result="i32"), floats("%b = arith.bitcast %x : f32 to i32 %s = arith.constant 0x80000000 : i32 %r = arith.xori %b, %s : i32", result="i32")),
    *(Rewrite(f"the source clears undef by {name}", "unsupported", "", f"%r = arith.{name} %undef, %zero : i8 return %r : i8", "%r = arith.constant 7 : i8 return %r : i8") for name in ("andi", "muli")),
    Rewrite("the target clears undef", "unknown", "", ZERO, "%r = arith.andi %undef, %zero : i8 return %r : i8"),
    Rewrite("a constant that keeps undef", "proved", "", "%r = arith.addi %undef, %zero : i8 return %r : i8", ZERO),
    Rewrite("the source sets a bit of undef", "unsupported", "%a: i8", "%s = arith.ori %undef, %a : i8 %r = arith.andi %s, %a : i8 return %r : i8", ZERO),
    Rewrite("threads that store one value", "unknown", f"%m: {M}, %a: i8", f"scf.forall (%i) in (2) {{ memref.store %zero, %m[%c0] : {M} }}", f"memref.store %a, %m[%c0] : {M}"),
    Rewrite("threads that store one value run in order", "proved", f"%m: {M}", f"scf.forall (%i) in (2) {{ memref.store %zero, %m[%c0] : {M} }}", f"memref.store %zero, %m[%c0] : {M}"),
    Rewrite("a race in an scf.parallel", "unsupported", "", "", f"%m = memref.alloca() : {M} %two = index.constant 2 scf.parallel (%i) = (%c0) to (%two) step (%c1) {{ memref.store %zero, %m[%c0] : {M} }}"),
    Rewrite("an alloca of a negative size is hoisted", "refuted", "%n: index", "", "%m = memref.alloca(%n) : memref<?xi8>"),
    Rewrite("a size hint may be negative", "unsupported", "%n: index", "", "%t = bufferization.alloc_tensor() size_hint = %n : tensor<1xi8>"),
    Rewrite("a pure op on undef is speculated", "unknown", "%v: vector<2xi8>, %n: index", f"%p = ub.poison : index scf.for %i = %c0 to %n step %c1 {{ {LANE} vector.print %x : i8 }}", f"%p = ub.poison : index {LANE} scf.for %i = %c0 to %n step %c1 {{ vector.print %x : i8 }}"),
    Rewrite("a region ends in unreachable", "unsupported", "", "", "scf.execute_region { ub.unreachable }"),
    Rewrite("a fill with a vector", "unsupported", "%m: memref<1xvector<2xi8>>", *(f"%v = arith.constant dense<[1, {lane}]> : vector<2xi8> linalg.fill ins(%v : vector<2xi8>) outs(%m : memref<1xvector<2xi8>>)" for lane in (2, 3))),
    Rewrite("an unsigned index counter passes 2 to the 63", "refuted", "", ACROSS.replace("BODY", "%b = arith.cmpi slt, %i, %c0 : index"), ACROSS.replace("BODY", "%b = arith.constant false")),
    Rewrite("the target overflows", "refuted", "%i: index", SAME, THERE_AND_BACK),
    Rewrite("a size hint of zero", "proved", "", "", f"%h = index.constant 0 {HINTED}"),
    Rewrite("a size hint may be undef", "unsupported", "%c: i1", "", f"%p = ub.poison : index %h = arith.select %c, %p, %c1 : index {HINTED}"),
    Rewrite("the target overflows on a cast i32", "refuted", "%n: i32", *scaled("i32", 2**40)),
    Rewrite("the target cannot overflow on a cast i8", "proved", "%n: i8", *scaled("i8", 2**50)),
    Rewrite("the target overflows only on a cast i64 past ordinary size", "proved", "%n: i64", *scaled("i64", 2)),
    Rewrite("the target overflows on an i64 that it computes", "refuted", "%n: i8", *scaled("i64", 2**10, f"%w = arith.extsi %n : i8 to i64 %f = arith.constant {2**50} : i64 %v = arith.muli %w, %f : i64 %i = arith.index_cast %v : i64 to index")),
    Rewrite("the target overflows in a dividend", "refuted", "%i: index", "return %c0 : index", "%r = affine.apply affine_map<(i)[s] -> ((i * s) mod 3)>(%i)[%k] return %r : index".replace("%r =", f"%k = index.constant {3 * 2**60} %r =")),
    Rewrite("a loop that does not run cannot wrap around", "proved", "", "", "%l = arith.constant 120 : i8 %s = arith.constant 50 : i8 %u = arith.constant 119 : i8 scf.for %i = %l to %u step %s : i8 {} scf.for %i = %l to %l step %s : i8 {}"),
    Rewrite("the target cannot overflow on a cast i16", "proved", "%n: i16", *scaled("i16", 2**46)),
    Rewrite("a cast of an i128 keeps its low bits, which the interpreter cannot replay", "unknown", "%n: i128", "%r = arith.constant true return %r : i1", "%i = arith.index_cast %n : i128 to index %w = arith.index_cast %i : index to i128 %r = arith.cmpi eq, %w, %n : i128 return %r : i1"),
    Rewrite("the target's cast limits no input", "refuted", "%n: i64", "%r = arith.constant true return %r : i1", "%i = arith.index_cast %n : i64 to index %j = arith.addi %i, %c1 : index %r = arith.cmpi sgt, %j, %i : index return %r : i1"),
    Rewrite("a sum with nsw sees its operand wrapped", "proved", "%i: index", SAME, f"{BIG} %p = arith.muli %i, %k : index %q = arith.subi %p, %c0 overflow<nsw> : index %z = arith.subi %q, %q : index %r = arith.addi %z, %i : index return %r : index"),
    Rewrite("an index counter wraps around only past ordinary sizes", "proved", "%n: index", "", f"%s = index.constant 2 %k = index.constant {2**40} %p = arith.muli %n, %k : index %q = arith.addi %p, %n : index %l = arith.subi %q, %p : index %u = arith.addi %l, %c1 : index scf.for %i = %l to %u step %s {{ }}"),
    Rewrite("an index counter wraps around", "refuted", "", "", f"%l = index.constant {2**63 - 3} %u = index.constant {2**63 - 1} %s = index.constant 5 scf.for %i = %l to %u step %s {{ }}"),
    Rewrite("a thread does not return", "refuted", "%a: i8", "scf.forall (%i) in (1) { func.call @g() : () -> () } %q = arith.divui %a, %a : i8", "%q = arith.divui %a, %a : i8 scf.forall (%i) in (1) { func.call @g() : () -> () }", "func.func private @g()"),
    Rewrite("a call in front of threads does not return", "refuted", "%a: i8", "func.call @g() : () -> () scf.forall (%i) in (0) { } %q = arith.divui %a, %a : i8", "%q = arith.divui %a, %a : i8 func.call @g() : () -> ()", "func.func private @g()"),
    Rewrite("a thread works in the whole of a shared output", "unsupported", f"%t: {T4}", threads(filled(EMPTY)), threads(f"%w = tensor.insert %zero into %o[%c0] : {T4} {filled(EMPTY)}")),
    Rewrite("a thread reads what all threads store", "unknown", f"%m: {M}, %a: i8", *(f"%s = memref.alloca() : {M} scf.forall (%i) in (2) {{ memref.store %zero, %s[%c0] : {M} %x = memref.load %s[%c0] : {M} %first = arith.cmpi eq, %i, %c0 : index scf.if %first {{ memref.store {each}, %m[%c0] : {M} }} }}" for each in ("%x", "%a"))),
    Rewrite("the source overflows", "proved", "%i: index", THERE_AND_BACK, SAME),
    Rewrite("the target overflows on a large size", "refuted", "%i: index", SAME, THERE_AND_BACK.replace("4611686018427387904", str(2**34))),
    Rewrite("the target overflows in an affine map", "refuted", "%i: index", SAME, f"%p = affine.apply affine_map<(i) -> (i * {2**62})>(%i) %r = affine.apply affine_map<(i) -> (i floordiv {2**62})>(%p) return %r : index"),
    Rewrite("the target overflows in a shift", "refuted", "%i: index", SAME, f"{BIG} %n = arith.constant 62 : index %p = arith.shli %i, %n : index %r = arith.divsi %p, %k : index return %r : index"),
    Rewrite("the target overflows in a payload", "refuted", "", *(f"%t = tensor.generate {{ ^bb0(%i: index): {body.replace('return', 'tensor.yield')} }} : tensor<4xindex> return %t : tensor<4xindex>" for body in (SAME, THERE_AND_BACK))),
    Rewrite("the target overflows in a loop", "refuted", "%n: index", *(f"scf.for %i = %c0 to %n step %c1 {{ {body.replace('return', 'vector.print')} }}" for body in (SAME, THERE_AND_BACK))),
    Rewrite("an overflow that cancels", "proved", "%i: index", SAME, f"{BIG} %p = arith.muli %i, %k : index %q = arith.addi %p, %i : index %r = arith.subi %q, %p : index return %r : index"),
    Rewrite("an overflow that breaks nsw", "refuted", "%i: index", SAME, f"{BIG} %p = arith.muli %i, %k overflow<nsw> : index %q = arith.addi %p, %i : index %r = arith.subi %q, %p : index return %r : index"),
    Rewrite("an overflow past ordinary sizes", "proved", "%i: index", SAME, "%two = arith.constant 2 : index %p = arith.muli %i, %two : index %r = arith.divsi %p, %two : index return %r : index"),
    Rewrite("a constant index wraps around", "unknown", "", f"{BIG} %r = arith.muli %k, %k : index return %r : index", "return %c1 : index"),
    Rewrite("a narrow counter wraps around", "refuted", "", counted("i32", 120, 50), counted("i8", 120, 50)),
    Rewrite("a narrow counter just fits", "proved", "", counted("i32", 120, 63), counted("i8", 120, 63)),
    Rewrite("an unsigned counter has more room", "proved", "", counted("i32", 120, 50), counted("i8", 120, 50, "unsigned")),
    Rewrite("an unsigned counter wraps around", "refuted", "", counted("i32", 250, 64), counted("i8", 250, 64, "unsigned")),
    Rewrite("a narrow counter wraps around at some bound", "refuted", "%n: i8", counted("i32", "arith.extsi %n : i8 to i32", 50), counted("i8", "arith.addi %n, %zero : i8", 50)),
    Rewrite("a narrow counter wraps around after many steps", "refuted", "%n: i8", counted("i32", "arith.extsi %n : i8 to i32", 2), counted("i8", "arith.addi %n, %zero : i8", 2)),
    Rewrite("the target overflows late in a loop", "refuted", "%n: index", *(f"scf.for %i = %c0 to %n step %c1 {{ {body.replace('return', 'vector.print').replace(str(2**62), str(2**55))} }}" for body in (SAME, THERE_AND_BACK))),
    Rewrite("a counter is as narrow as in the source", "proved", "%n: i8", counted("i8", "arith.subi %n, %zero : i8", 50), counted("i8", "arith.addi %n, %zero : i8", 50)),
    *(Rewrite(f"a loop is cut to {limit} trips", "refuted", "%n: index", counted("index", "index.add %n, %c0", 1), cut(limit)) for limit in (128, 1000)),
    Rewrite("an alloca leaves its loop", "refuted", f"%m: {M}", carried("alloc", "%c1"), carried("alloca", "%c1")),
    Rewrite("an alloca leaves a loop of any length", "refuted", f"%m: {M}, %n: index", carried("alloc", "%n"), carried("alloca", "%n")),
    Rewrite("an alloca stays in its loop", "proved", "%n: index", scratch("alloc"), scratch("alloca")),
    Rewrite("an alloca leaves a branch", "proved", "", ZERO, f"%m = scf.execute_region -> {M} {{ %a = memref.alloca() : {M} scf.yield %a : {M} }} memref.store %zero, %m[%c0] : {M} %r = memref.load %m[%c0] : {M} return %r : i8"),
    Rewrite("a thread reads what another inserts", "refuted", f"%t: {T4}", threads(taken("%t", "%j"), "3"), threads(taken("%o", "%j"), "3")),
    Rewrite("one of any number of threads reads what another inserts", "refuted", ANY, *(threads(taken(name, "%j", DYNAMIC), "%n", DYNAMIC) for name in ("%t", "%o"))),
    Rewrite("a thread extracts what another inserts", "refuted", ANY, *(threads(f"%x = tensor.extract {name}[%j] : {DYNAMIC} %p = tensor.from_elements %x : tensor<1xi8>", "%n", DYNAMIC) for name in ("%t", "%o"))),
    Rewrite("a thread reads its own slice", "proved", ANY, *(threads(taken(name, "%i", DYNAMIC), "%n", DYNAMIC) for name in ("%t", "%o"))),
    Rewrite("a thread reads what nobody inserts", "proved", f"%t: {T4}", threads(taken("%t", "3"), "3"), threads(taken("%o", "3"), "3")),
    Rewrite("a race is kept", "proved", ANY, threads(taken("%o", "%j", DYNAMIC), "%n", DYNAMIC), threads("%k = index.add %i, %j " + taken("%o", "%j", DYNAMIC), "%n", DYNAMIC)),
    Rewrite("a thread works in its own slice", "proved", ANY, *(threads(filled(each), "%n", DYNAMIC) for each in (EMPTY, taken("%o", "%i", DYNAMIC, "%d")))),
    Rewrite("a thread works in another's slice", "unsupported", f"%t: {T4}", *(threads(filled(each)) for each in (EMPTY, taken("%o", "0", name="%d")))),
    Rewrite("one entry of a large table changes", "refuted", "%i: index", *[f"{TABLE} %r = tensor.extract %k[%i] : tensor<2000xi32> return %r : i32"] * 2, in_target=(", 1777,", ", 7,")),
    Rewrite("the first entry of a large table is folded", "proved", "", f"{TABLE} %r = tensor.extract %k[%c0] : tensor<2000xi32> return %r : i32", "%r = arith.constant 0 : i32 return %r : i32"),
    Rewrite("a thread works in one of its two slices", "proved", f"%t: {T4}", *(threads(filled(each), "2").replace("in_parallel {", f"in_parallel {{ tensor.parallel_insert_slice %p into %o[%far] [1] [1] : tensor<1xi8> into {T4}").replace("%j =", "%far = affine.apply affine_map<(i) -> (i + 2)>(%i) %j =") for each in (EMPTY, taken("%o", "%i", name="%d")))),
    Rewrite("an entry of a large table is folded", "proved", "", f"{TABLE} %r = tensor.extract %k[%c1] : tensor<2000xi32> return %r : i32", "%r = arith.constant 1 : i32 return %r : i32"),
]
# fmt: on
