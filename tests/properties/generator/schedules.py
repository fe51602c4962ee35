"""Small matmuls, tiled, padded, packed and lowered, with now and then a wrong number."""

import re

from sliceproof.passes.programs import Program
from sliceproof_spec import ir

_BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
_LOWERINGS = [
    [],
    [_BUFFERIZE, "--canonicalize"],
    [_BUFFERIZE, "--canonicalize", "--convert-linalg-to-loops"],
    [_BUFFERIZE, "--canonicalize", "--convert-linalg-to-affine-loops", "--fold-memref-alias-ops"],
]


def _tile(choices, e):
    """Computes %t from %x, %y and %z."""
    T = f"tensor<?x?x{e}>"
    way = choices.choose(["plain", "plain", "pad", "pack", "vector"])
    if way == "plain":
        return f"%t = linalg.matmul ins(%x, %y : {T}, {T}) outs(%z : {T}) -> {T}"
    if way == "vector":
        return f"""%mask = vector.create_mask %m, %k : vector<3x3xi1>
        %v = vector.transfer_read %x[%c0, %c0], %s : {T}, vector<3x3x{e}>
        %t = vector.mask %mask {{ vector.transfer_write %v, %z[%c0, %c1] : vector<3x3x{e}>, {T} }} : vector<3x3xi1> -> {T}"""
    if way == "pad":
        return f"""%p = tensor.pad %x low[0, 1] high[0, 2] {{ ^bb0(%p0: index, %p1: index): tensor.yield %s : {e} }} : {T} to {T}
        %q = tensor.pad %y low[2, 0] high[1, 0] {{ ^bb0(%p0: index, %p1: index): tensor.yield %s : {e} }} : {T} to {T}
        %t = linalg.matmul ins(%p, %q : {T}, {T}) outs(%z : {T}) -> {T}"""
    P = f"tensor<?x?x2x{e}>"
    return f"""%half = arith.ceildivsi %n, %c2 : index
    %e = tensor.empty(%half, %m) : {P}
    %p = linalg.pack %z padding_value(%s : {e}) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e : {T} -> {P}
    %q = linalg.add ins(%p, %p : {P}, {P}) outs(%e : {P}) -> {P}
    %t = linalg.unpack %q outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %z : {P} -> {T}"""


def _tiled(choices):
    e, (m, n, k) = choices.choose(["f32", "i8"]), (choices.between(3, 6) for _ in range(3))
    A, B, C, T = (f"tensor<{shape}x{e}>" for shape in (f"{m}x{k}", f"{k}x{n}", f"{m}x{n}", "?x?"))
    tm, tn, tk = (choices.between(1, 3) for _ in range(3))
    tile = _tile(choices, e)
    body = f"""%m = affine.min affine_map<(d) -> ({m} - d, {tm})>(%i)
    %n = affine.min affine_map<(d) -> ({n} - d, {tn})>(%j)
    %w = tensor.extract_slice %acc[%i, %j] [%m, %n] [1, 1] : {C} to {T}
    %sum = scf.for %l = %c0 to %c{k} step %c{tk} iter_args(%z = %w) -> {T} {{
      %k = affine.min affine_map<(d) -> ({k} - d, {tk})>(%l)
      %x = tensor.extract_slice %a[%i, %l] [%m, %k] [1, 1] : {A} to {T}
      %y = tensor.extract_slice %b[%l, %j] [%k, %n] [1, 1] : {B} to {T}
      {tile}
      scf.yield %t : {T}
    }}"""
    slice = f"%sum into %acc[%i, %j] [%m, %n] [1, 1] : {T} into {C}"
    insert = f"%u = tensor.insert_slice {slice}\nscf.yield %u : {C}"
    loops = choices.choose([
        f"""scf.forall (%i, %j) = (0, 0) to ({m}, {n}) step ({tm}, {tn}) shared_outs(%acc = %c) -> {C} {{
        {body}\nscf.forall.in_parallel {{ tensor.parallel_insert_slice {slice} }} }}""",
        f"""scf.for %i = %c0 to %c{m} step %c{tm} iter_args(%row = %c) -> {C} {{
        %inner = scf.for %j = %c0 to %c{n} step %c{tn} iter_args(%acc = %row) -> {C} {{\n{body}\n{insert} }}
        scf.yield %inner : {C} }}""",
        f"""scf.for %both = %c0 to %c6 step %c1 iter_args(%acc = %c) -> {C} {{
        {choices.choose(["%i, %j = affine.delinearize_index %both into (3, 2) : index, index", "%i = arith.divsi %both, %c2 : index %j = arith.remsi %both, %c2 : index"])}
        {body}\n{insert} }}""",
    ])  # fmt: skip
    constants = "\n".join(f"%c{number} = arith.constant {number} : index" for number in range(7))
    return f"func.func @f(%a: {A}, %b: {B}, %c: {C}, %s: {e}) -> {C} {{\n{constants}\n%r = {loops}\nreturn %r : {C} }}"


def schedule(choices):
    text = _tiled(choices)
    if choices.happens(0.4):
        use = choices.choose(list(re.finditer(r"(?<=[\[ ])(%c\d|%i|%j|%l)(?=\]| step| to|, %[jl]\])", text)))
        text = text[: use.start()] + choices.choose(["%c0", "%c1", "%c2"]) + text[use.end() :]
    flags = choices.choose(_LOWERINGS[:1] if "linalg.pack" in text else _LOWERINGS)
    try:
        lowered = Program.named("upstream", 60).output(ir.Source(text), flags).text if flags else text
        ir.parse(lowered)
    except ir.InputError:  # an index that is no affine dimension, or a slice that is plainly out of bounds
        return text
    return lowered
