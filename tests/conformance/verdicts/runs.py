"""What counts in a run: branches, stops, the order of effects, and arguments that may be one view."""

from tests.conformance.verdicts.callers import CALL, DECLARED, DYNAMIC, new
from tests.conformance.verdicts.handouts import FREED, FREED_TENSOR, TENSOR, TWO, aligned, either, giving
from tests.conformance.verdicts.table import ZERO, M, Rewrite, T

ABC = "%a: i8, %b: i8, %c: i1"
A, B = "vector.print %a : i8", "vector.print %b : i8"
NOT = "%true = arith.constant true %not = arith.xori %c, %true : i1"
NEVER = "%less = arith.cmpi ult, %a, %b : i8 %more = arith.cmpi ugt, %a, %b : i8 %never = arith.andi %less, %more : i1"
STOP = f'{NEVER} cf.assert %never, "never"'
UB = "%q = arith.divui %a, %zero : i8"
ONE, D, DT, F = "%one = arith.constant 1 : i8", "memref<?xi8>", "tensor<?xi8>", "tensor<2xf8E5M2>"
FLAT, SQUARE = "memref<4xi8, strided<[0]>>", "memref<2x2xi8, strided<[0, 0]>>"
RESHAPED = f"%v = memref.subview %m[0] [4] [0] : {M} to {FLAT} %e = memref.expand_shape %v [[0, 1]] output_shape [2, 2] : {FLAT} into {SQUARE}"
ROW = f"{RESHAPED} %row = memref.subview %e[0, 0] [1, 2] [1, 1] : {SQUARE} to memref<2xi8, strided<[0]>>"


def put(value: str, into: str, type: str = M) -> str:
    return f"memref.store {value}, {into}[%c0] : {type}"


def load(name: str, of: str, type: str = M) -> str:
    return f"{name} = memref.load {of}[%c0] : {type}"


def arguments(names: str) -> str:
    return ", ".join(f"%{name}: {M}" for name in names)


def softmax(of: str) -> str:
    """It has an entry only for IEEE formats."""
    return f"%s = linalg.softmax dimension(0) ins({of} : {F}) outs(%t : {F}) -> {F}"


def if_one_is_both(one: str, first: str, second: str) -> str:
    """Where a store to one view shows in two others, those are one view, and `%r` is 0."""
    both = f"{load('%x', first)} {load('%y', second)} %both = arith.andi %x, %y : i8"
    stores = f"{ONE} {put('%zero', first)} {put('%zero', second)} {put('%one', one)}"
    return f"{stores} {both} {put('%zero', first)} {load('%z', second)} %r = arith.andi %both, %z : i8"


ONLY_THE_LAST_TWO = f"""{ONE} {put("%one", "%m")} {put("%zero", "%o")} {put("%zero", "%n")} {load("%x", "%m")}
{put("%one", "%o")} {load("%y", "%n")} %r = arith.andi %x, %y : i8"""
SIZE_IF_SAME = f"""{ONE} {put("%zero", "%m", D)} {put("%one", "%n", D)} {load("%x", "%m", D)} %same = arith.trunci %x : i8 to i1
%d = memref.dim %m, %c0 : {D} %e = memref.dim %n, %c0 : {D} %r = arith.select %same, %e, %d : index"""
PADDED = f"%p = tensor.pad %t low[%n] high[0] {{ ^bb0(%i: index): tensor.yield %zero : i8 }} : {T} to tensor<2xi8>"
LATE = """%c3 = arith.constant 3 : index %c9 = arith.muli %c3, %c3 : index %c18 = arith.addi %c9, %c9 : index
%long = arith.cmpi sgt, %n, %c18 : index scf.if %long { scf.for %i = %c0 to %n step %c1 { vector.print VALUE : i8 } }"""
RETURNS = "return %r : i8"

# fmt: off
CASES = [
    Rewrite("an effect moves to the other branch", "refuted", ABC, f"scf.if %c {{ {A} }}", f"scf.if %c {{ }} else {{ {A} }}"),
    Rewrite("two branches change places", "proved", ABC, f"scf.if %c {{ {A} }} else {{ {B} }}", f"{NOT} scf.if %not {{ {B} }} else {{ {A} }}"),
    Rewrite("an effect on a branch that is never taken is dropped", "proved", ABC, f"{NEVER} scf.if %never {{ {A} }} {B}", B),
    Rewrite("two effects keep their order", "proved", ABC, f"{A} {B}", f"{A} {B} {FREED}"),
    Rewrite("an effect moves into a thread", "unknown", ABC, f"{A} {B}", "scf.forall (%i) in (2) { %first = arith.cmpi eq, %i, %c0 : index %v = arith.select %first, %a, %b : i8 vector.print %v : i8 }"),
    Rewrite("a loop runs only when it is long", "refuted", f"{ABC}, %n: index", *(LATE.replace("VALUE", value) for value in ("%a", "%b"))),
    Rewrite("no value is returned after a stop", "proved", ABC, f"{STOP} return %a : i8", f"{STOP} return %b : i8"),
    Rewrite("no shape is returned after a stop", "proved", ABC, *(f"{STOP} %t = tensor.empty({size}) : {DT} return %t : {DT}" for size in ("%c0", "%c1"))),
    Rewrite("no buffer is returned after a stop", "proved", f"{ABC}, %m: {M}", f"{aligned('%p')} {new('%q')} {STOP} {giving('%p', '%q')}", f"{STOP} {giving('%m', '%m')}"),
    Rewrite("nothing leaks at a stop", "proved", ABC, f"{FREED} {FREED_TENSOR} {STOP}", f"{new('%f')} {TENSOR} {STOP}"),
    Rewrite("nothing counts after a call that cannot return", "proved", f"{ABC}, %m: {M}", f"{put('%a', '%m')} {CALL} {A} {UB} return %a : i8", f"{CALL} {B} return %b : i8", DECLARED),
    Rewrite("a second call does not make the first return", "refuted", ABC, f"{CALL} scf.if %c {{ {CALL} }} {UB}", f"scf.if %c {{ {CALL} {CALL} }} else {{ {UB} }}", DECLARED),
    Rewrite("two arguments may be two views", "refuted", arguments("mn"), f"{put('%zero', '%m')} {load('%r', '%n')} {RETURNS}", f"{put('%zero', '%m')} {ZERO}"),
    Rewrite("two arguments may be one view beside a third", "refuted", arguments("mno"), f"{ONLY_THE_LAST_TWO} {RETURNS}", f"{ONLY_THE_LAST_TWO} {ZERO}"),
    *(Rewrite(f"being one view is transitive, through %{one} of {len(names)}", "proved", arguments(names), *(f"{if_one_is_both(f'%{one}', '%m', f'%{other}')} {end}" for end in (RETURNS, ZERO)))
      for names, one, other in (("mno", "o", "n"), ("mno", "n", "o"), ("mnop", "o", "p"))),
    Rewrite("one view has one size", "proved", f"%m: {D}, %n: {D}", f"{SIZE_IF_SAME} return %r : index", f"{SIZE_IF_SAME} return %d : index"),
    Rewrite("an unranked argument is replaced", "refuted", "%t: tensor<*xi8>, %u: tensor<*xi8>", *(f"return {name} : tensor<*xi8>" for name in ("%t", "%u"))),
    Rewrite("a result may lack its static shape", "refuted", f"%t: {T}, %n: index", PADDED.replace("tensor<2xi8>", DT), PADDED),
    Rewrite("an op with no entry is hoisted", "unsupported", f"%c: i1, %t: {F}", f"scf.if %c {{ {softmax('%t')} }}", softmax("%t")),
    Rewrite("an op with no entry gets another operand", "unsupported", f"%t: {F}, %u: {F}", softmax("%t"), softmax("%u")),
    Rewrite("a slice of a reshape with stride 0 is taken", "unsupported", f"%m: {M}", "", ROW),
    Rewrite("a reshape with stride 0 is written", "unsupported", "", "", f"{new('%m')} {RESHAPED} memref.store %zero, %e[%c0, %c0] : {SQUARE}"),
    Rewrite("a slice of a reshape with stride 0 is never chosen", "proved", f"{ABC}, %m: {M}", "", f"""{NEVER} %r = scf.if %never -> {DYNAMIC} {{ {ROW} %w = memref.cast %row : memref<2xi8, strided<[0]>> to {DYNAMIC} scf.yield %w : {DYNAMIC} }}
            else {{ %w = memref.cast %m : {M} to {DYNAMIC} scf.yield %w : {DYNAMIC} }}"""),
    Rewrite("a buffer that a clone may share is never written", "proved", ABC, f"{NEVER} {TWO} %k = bufferization.clone %p : {M} to {M} {either('%v', '%p', '%q', '%never')} {put('%a', '%v')}", ""),
]
# fmt: on
