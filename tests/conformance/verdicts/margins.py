"""Padding, views that are only measured, and threads that own a whole output."""

from tests.conformance.verdicts.table import M, Rewrite, T

A, B, C = "tensor<64x63xf32>", "tensor<63x64xf32>", "tensor<64x64xf32>"
ANY = "memref<?x?xi8, strided<[?, ?], offset: ?>>"
CROSSING = f"%v = memref.reinterpret_cast %m to offset: [%i], sizes: [%i, %j], strides: [%j, %i] : {M} to {ANY}"


def product(a: str, b: str) -> str:
    return f"%r = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {C}) -> {C} return %r : {C}"


def padded(name: str, type: str, high: str) -> str:
    body = "{ ^bb0(%i: index, %j: index): tensor.yield %x : f32 }"
    return f"%{name}{name} = tensor.pad %{name} low[0, 0] high[{high}] {body} : {type} to {C}"


PADDED = f"%x = arith.constant 0.0 : f32 {padded('a', A, '0, 1')} {padded('b', B, '1, 0')} " + product(C, C).replace(
    "%a, %b", "%aa, %bb"
)


def one_thread(type: str) -> str:
    """It fills its whole output, and inserts one element."""
    return f"""%r = scf.forall (%k) in (1) shared_outs(%o = %t) -> {type} {{
        %f = linalg.fill ins(%zero : i8) outs(%o : {type}) -> {type} %s = tensor.extract_slice %f[0] [1] [1] : {type} to {T}
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %s into %o[0] [1] [1] : {T} into {type} }} }} return %r : {type}"""


# fmt: off
CASES = [
    Rewrite("a long sum is padded with +0", "refuted", f"%a: {A}, %b: {B}, %c: {C}", product(A, B), PADDED),
    *(Rewrite(f"a stride of a view that is only measured is {name}", verdict, f"%m: {M}, %i: index, %j: index",
              f"{CROSSING} %r:6 = memref.extract_strided_metadata %v : {ANY} -> memref<i8>, index, index, index, index, index return %r#4 : index", f"return {name} : index")
      for name, verdict in (("%j", "proved"), ("%i", "refuted"))),
    *(Rewrite(f"a thread updates all of a {type}", verdict, f"%t: {type}", f"%r = tensor.insert %zero into %t[%c0] : {type} return %r : {type}", one_thread(type))
      for type, verdict in ((T, "proved"), ("tensor<2xi8>", "unsupported"))),
]
# fmt: on
