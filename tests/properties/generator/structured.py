"""Steps that add one linalg op, on tensors or on buffers."""

from collections.abc import Sequence

from sliceproof.hunter.grammar import buffers, tensors
from sliceproof.hunter.grammar.builder import Shape, Shaped, commas
from sliceproof.hunter.grammar.scalars import element
from sliceproof.hunter.grammar.windows import cast
from tests.properties.generator.builder import WideBuilder
from tests.properties.generator.tensors import ranked


def _operands(inputs: Sequence[Shaped], out: Shaped) -> str:
    ins = f"ins({commas(inputs)} : {commas(value.type for value in inputs)}) " if inputs else ""
    return f"{ins}outs({out.typed})"


def _named(b: WideBuilder, text: str, out: Shaped) -> Shaped:
    if out.kind == "tensor":
        return b.make(out, f"linalg.{text} -> {out.type}")
    b.emit(f"linalg.{text}")
    return out


def _source_of_operands(b: WideBuilder):
    return b.memref if b.one_in(4) else b.tensor


def fill(b: WideBuilder, out: Shaped | None = None) -> Shaped | None:
    out = out or _source_of_operands(b)()
    return (tensors if out.kind == "tensor" else buffers).fill(b, out)


def copy(b: WideBuilder, out: Shaped | None = None) -> Shaped:
    out = out or _source_of_operands(b)()
    return _named(b, f"copy {_operands([getattr(b, out.kind)(out.shape)], out)}", out)


def _generic(
    b: WideBuilder, inputs: Sequence[Shaped], out: Shaped, maps: Sequence[Sequence[str]], kinds: Sequence[str]
) -> Shaped:
    name, on_tensors = b.name("t"), out.kind == "tensor"
    opening = f"{tensors.generic([f'd{loop}' for loop in range(len(kinds))], maps, kinds)} {_operands(inputs, out)} {{"
    with b.region(f"{name} = {opening}" if on_tensors else opening, f"}} -> {out.type}" if on_tensors else "}"):
        *read, old = arguments = [b.name("v") for _ in maps]
        b.emit(f"^bb0({commas(f'{argument}: {b.element}' for argument in arguments)}):")
        if "reduction" in kinds or b.one_in(3):
            read.append(old)
        if kinds and b.one_in(4):
            read.append(b.from_index(b.define("x", f"linalg.index {b.between(0, len(kinds) - 1)} : index")))
        b.emit(f"linalg.yield {b.combine(*read or [element(b)])} : {b.element}")
    return b.note(name, out) if on_tensors else out


def pointwise(b: WideBuilder, out: Shaped | None = None) -> Shaped:
    """Each input is read as it is, transposed, or broadcast."""
    out = out or _source_of_operands(b)()
    loops = list(range(len(out.shape)))
    orders = [b.choose((loops, loops, loops[::-1], loops[1:])) for _ in range(b.choose((1, 2, 0)))]
    inputs = [getattr(b, out.kind)(tuple(out.shape[loop] for loop in order)) for order in orders]
    maps = [[f"d{loop}" for loop in order] for order in (*orders, loops)]
    return _generic(b, inputs, out, maps, ["parallel"] * len(loops))


def odd_output(b: WideBuilder) -> None:
    """Reductions, and output maps that skip elements or reach them twice."""
    operand = _source_of_operands(b)
    rows, columns = shape = b.shape(2, least=1)
    outputs: list[tuple[list[str], Shape, list[str]]] = [
        (["d0"], (rows,), ["parallel", "reduction"]),
        (["d1"], (columns,), ["reduction", "parallel"]),
        ([], (), ["reduction", "reduction"]),
        (["d0"], (rows,), ["parallel", "parallel"]),
        (["d0", "d0"], (rows, rows), ["parallel", "reduction"]),
        (["d0 + d1"], (rows + columns - 1,), ["parallel", "parallel"]),
        (["d0 * 2", "d1"], (2 * rows - 1, columns), ["parallel", "parallel"]),
        (["d1", "d0 + 1"], (columns, rows + 1), ["parallel", "parallel"]),
        (["0", "d1"], (2, columns), ["reduction", "parallel"]),
        (["d0 floordiv 2", "d1"], ((rows + 1) // 2, columns), ["parallel", "parallel"]),
    ]
    results, out_shape, kinds = b.choose(outputs)
    _generic(b, [operand(shape)], operand(out_shape), [["d0", "d1"], results], kinds)


def contraction(b: WideBuilder) -> None:
    operand = _source_of_operands(b)
    (m, k), n = b.shape(2), b.between(1, 2)
    wide = (max(m, 1) + n - 1,), (n,), (max(m, 1),)
    name, shapes = b.choose((("matmul", ((m, k), (k, n), (m, n))), ("dot", ((k,), (k,), ())), ("conv_1d", wide)))
    *inputs, out = map(operand, shapes)
    _named(b, f"{name} {_operands(inputs, out)}", out)


def pack_or_unpack(b: WideBuilder) -> None:
    plain = ranked(b)
    rank = len(plain.shape)
    axis, tile = b.between(0, rank - 1), b.choose((2, 1, 3))
    outer = [-(-size // tile) if dim == axis else size for dim, size in enumerate(plain.shape)]
    order = list(range(rank))[:: b.choose((1, -1))]
    extent = b.extent(tile)
    shape = (*(outer[dim] for dim in order), tile)
    # MLIR's verifier divides by a literal outer size if the tile is dynamic.
    dims = [None if dim == 0 and extent != tile else dim for dim in b.dims(shape[:-1])]
    packed = cast(b, b.tensor(shape), (*dims, tile if extent == tile else None))
    tiling = f"outer_dims_perm = {order} inner_dims_pos = [{axis}] inner_tiles = [{extent}]"
    if b.one_in(2):
        b.make(plain, f"linalg.unpack {packed} {tiling} into {plain} : {packed.type} -> {plain.type}")
    else:
        padding = f"padding_value({element(b)} : {b.element}) " if plain.shape[axis] % tile or b.one_in(3) else ""
        b.make(packed, f"linalg.pack {plain} {padding}{tiling} into {packed} : {plain.type} -> {packed.type}")


STEPS = (fill, copy, pointwise, pointwise, odd_output, odd_output, contraction, pack_or_unpack)
