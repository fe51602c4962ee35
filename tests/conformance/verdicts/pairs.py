"""Complex numbers, and tensors of coordinates."""

from tests.conformance.verdicts.table import Rewrite

C, CS = "complex<f32>", "tensor<?x?xcomplex<f32>>"
TWO, DONE = f"%a: {C}, %b: {C}", f"return %r : {C}"
PARTS = " ".join(f"%{z}{n} = complex.{part} %{z} : {C}" for z in "ab" for n, part in enumerate(("re", "im")))
T, ROWS, LIST = "tensor<?xi8>", "tensor<2x1xindex>", "tensor<2xi8>"
AT = f"%i = tensor.extract %c[%c0, %c0] : {ROWS} %j = tensor.extract %c[%c1, %c0] : {ROWS}"


def binary(op: str, operands: str = "%a, %b") -> str:
    return f"%r = complex.{op} {operands} : {C} {DONE}"


def product(real: str) -> str:
    terms = " ".join(f"%p{i}{j} = arith.mulf %a{i}, %b{j} : f32" for i in "01" for j in "01")
    return f"{PARTS} {terms} %x = arith.{real} %p00, %p11 : f32 %y = arith.addf %p01, %p10 : f32 {binary('create', '%x, %y')}"


def equal(joining: str) -> str:
    tests = " ".join(f"%e{n} = arith.cmpf oeq, %a{n}, %b{n} : f32" for n in "01")
    return f"{PARTS} {tests} %r = arith.{joining} %e0, %e1 : i1 return %r : i1"


def matmul(summing: str) -> str:
    maps = ", ".join(f"affine_map<(i, j, k) -> ({each})>" for each in ("i, k", "k, j", "i, j"))
    return f"""%r = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel", "reduction"]}}
        ins(%s, %t : {CS}, {CS}) outs(%u : {CS}) {{ ^bb0(%a: {C}, %b: {C}, %c: {C}):
        %p = complex.mul %a, %b : {C} %q = complex.{summing} %c, %p : {C} linalg.yield %q : {C} }} -> {CS} return %r : {CS}"""


def gather(promise: str = "", rows: str = ROWS, result: str = LIST) -> str:
    return f"%r = tensor.gather %t[%c] gather_dims([0]) {promise} : ({T}, {rows}) -> {result} return %r : {result}"


def scatter(rows: str = ROWS, source: str = LIST) -> str:
    return (
        f"%r = tensor.scatter %u into %t[%c] scatter_dims([0]) unique : ({source}, {T}, {rows}) -> {T} return %r : {T}"
    )


def extracted(order: str) -> str:
    elements = f"%x = tensor.extract %t[%i] : {T} %y = tensor.extract %t[%j] : {T}"
    return f"{AT} {elements} %r = tensor.from_elements {order} : {LIST} return %r : {LIST}"


def inserted(first: str, second: str) -> str:
    return f"""{AT} %x = tensor.extract %u[%c0] : {LIST} %y = tensor.extract %u[%c1] : {LIST}
        %s = tensor.insert %y into %t[{second}] : {T} %r = tensor.insert %x into %s[{first}] : {T} return %r : {T}"""


# fmt: off
CASES = [
    *(Rewrite(f"a complex product with {op}", verdict, TWO, binary("mul"), product(op)) for op, verdict in (("subf", "proved"), ("addf", "refuted"))),
    *(Rewrite(f"complex numbers are equal by {op}", verdict, TWO, f"%r = complex.eq %a, %b : {C} return %r : i1", equal(op)) for op, verdict in (("andi", "proved"), ("ori", "refuted"))),
    *(Rewrite(f"a complex number from {parts}", verdict, TWO, f"return %a : {C}", f"{PARTS} {binary('create', parts)}") for parts, verdict in (("%a0, %a1", "proved"), ("%a1, %a0", "refuted"))),
    Rewrite("a complex difference does not cancel", "refuted", TWO, f"%d = complex.sub %a, %b : {C} {binary('add', '%d, %b')}", f"return %a : {C}"),
    Rewrite("a flag may let it cancel", "unknown", TWO, f"%d = complex.sub %a, %b fastmath<reassoc> : {C} {binary('add', '%d, %b fastmath<reassoc>')}", f"return %a : {C}"),
    Rewrite("a complex quotient is kept", "proved", TWO, binary("div"), f"%n = complex.neg %a : {C} %m = complex.neg %n : {C} {binary('div', '%m, %b')}"),
    Rewrite("a complex quotient is conjugated", "refuted", TWO, binary("div"), f"%q = complex.div %a, %b : {C} {binary('conj', '%q')}"),
    Rewrite("one part outlives an undef one", "unsupported", "%x: f32, %y: f32", f"%u = ub.poison : f32 %z = complex.create %x, %u : {C} %r = complex.re %z : {C} return %r : f32", "return %y : f32"),
    *(Rewrite(f"a complex matmul by {op}", verdict, f"%s: {CS}, %t: {CS}, %u: {CS}", f"%r = linalg.matmul ins(%s, %t : {CS}, {CS}) outs(%u : {CS}) -> {CS} return %r : {CS}", matmul(op)) for op, verdict in (("add", "proved"), ("sub", "refuted"))),
    *(Rewrite(f"a gather as {order}", verdict, f"%t: {T}, %c: {ROWS}", gather(), extracted(order)) for order, verdict in (("%x, %y", "proved"), ("%y, %x", "refuted"))),
    Rewrite("a gather drops its promise", "proved", f"%t: {T}, %c: tensor<?x1xindex>", *(gather(promise, "tensor<?x1xindex>", T) for promise in ("unique", ""))),
    Rewrite("a gather gains a promise", "refuted", f"%t: {T}, %c: {ROWS}", gather(), gather("unique")),
    *(Rewrite(f"a scatter to {places}", verdict, f"%u: {LIST}, %t: {T}, %c: {ROWS}", scatter(), inserted(*places)) for places, verdict in ((("%i", "%j"), "proved"), (("%j", "%i"), "refuted"))),
    Rewrite("a scatter of any number of rows is kept", "proved", f"%u: {T}, %t: {T}, %c: tensor<?x1xindex>", scatter("tensor<?x1xindex>", T), f"%k = index.sizeof {scatter('tensor<?x1xindex>', T)}"),
]
# fmt: on
