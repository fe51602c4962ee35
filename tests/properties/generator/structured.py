"""Steps that add one linalg op, on tensors or on buffers."""

from collections.abc import Sequence

from tests.properties.generator.builder import Builder, Shape, Shaped, commas
from tests.properties.generator.tensors import ranked


def _operands(inputs: Sequence[Shaped], out: Shaped) -> str:
    ins = f"ins({commas(inputs)} : {commas(value.type for value in inputs)}) " if inputs else ""
    return f"{ins}outs({out.typed})"


def _named(b: Builder, text: str, out: Shaped) -> Shaped:
    if out.kind == "tensor":
        return b.define(out, f"linalg.{text} -> {out.type}")
    b.line(f"linalg.{text}")
    return out


def _source_of_operands(b: Builder):
    return b.memref if b.chance(4) else b.tensor


def fill(b: Builder, out: Shaped | None = None) -> Shaped:
    out = out or _source_of_operands(b)()
    return _named(b, f"fill ins({b.scalar()} : {b.element}) outs({out.typed})", out)


def copy(b: Builder, out: Shaped | None = None) -> Shaped:
    out = out or _source_of_operands(b)()
    return _named(b, f"copy {_operands([getattr(b, out.kind)(out.shape)], out)}", out)


def _generic(
    b: Builder, inputs: Sequence[Shaped], out: Shaped, maps: Sequence[Sequence[str]], kinds: Sequence[str]
) -> Shaped:
    loops = commas(f"d{loop}" for loop in range(len(kinds)))
    maps_text = commas(f"affine_map<({loops}) -> ({commas(results)})>" for results in maps)
    iterators = commas(f'"{kind}"' for kind in kinds)
    name, on_tensors = b.fresh(), out.kind == "tensor"
    opening = (
        f"linalg.generic {{indexing_maps = [{maps_text}], iterator_types = [{iterators}]}} {_operands(inputs, out)} {{"
    )
    with b.region(f"{name} = {opening}" if on_tensors else opening, f"}} -> {out.type}" if on_tensors else "}"):
        *read, old = arguments = [b.fresh() for _ in maps]
        b.line(f"^bb0({commas(f'{argument}: {b.element}' for argument in arguments)}):")
        if "reduction" in kinds or b.chance(3):
            read.append(old)
        if kinds and b.chance(4):
            read.append(b.from_index(b.let(f"linalg.index {b.between(0, len(kinds) - 1)} : index")))
        b.line(f"linalg.yield {b.combine(*read or [b.scalar()])} : {b.element}")
    return b.keep(out, name) if on_tensors else out


def pointwise(b: Builder, out: Shaped | None = None) -> Shaped:
    """Each input is read as it is, transposed, or broadcast."""
    out = out or _source_of_operands(b)()
    loops = list(range(len(out.shape)))
    orders = [b.pick((loops, loops, loops[::-1], loops[1:])) for _ in range(b.pick((1, 2, 0)))]
    inputs = [getattr(b, out.kind)(tuple(out.shape[loop] for loop in order)) for order in orders]
    maps = [[f"d{loop}" for loop in order] for order in (*orders, loops)]
    return _generic(b, inputs, out, maps, ["parallel"] * len(loops))


def odd_output(b: Builder) -> None:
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
    results, out_shape, kinds = b.pick(outputs)
    _generic(b, [operand(shape)], operand(out_shape), [["d0", "d1"], results], kinds)


def contraction(b: Builder) -> None:
    operand = _source_of_operands(b)
    (m, k), n = b.shape(2), b.between(1, 2)
    wide = (max(m, 1) + n - 1,), (n,), (max(m, 1),)
    name, shapes = b.pick((("matmul", ((m, k), (k, n), (m, n))), ("dot", ((k,), (k,), ())), ("conv_1d", wide)))
    *inputs, out = map(operand, shapes)
    _named(b, f"{name} {_operands(inputs, out)}", out)


def pack_or_unpack(b: Builder) -> None:
    plain = ranked(b)
    rank = len(plain.shape)
    axis, tile = b.between(0, rank - 1), b.pick((2, 1, 3))
    outer = [-(-size // tile) if dim == axis else size for dim, size in enumerate(plain.shape)]
    order = list(range(rank))[:: b.pick((1, -1))]
    extent = b.extent(tile)
    shape = (*(outer[dim] for dim in order), tile)
    packed = b.cast(b.tensor(shape), (*b.dims(shape[:-1]), tile if extent == tile else None))
    tiling = f"outer_dims_perm = {order} inner_dims_pos = [{axis}] inner_tiles = [{extent}]"
    if b.chance(2):
        b.define(plain, f"linalg.unpack {packed} {tiling} into {plain} : {packed.type} -> {plain.type}")
    else:
        padding = f"padding_value({b.scalar()} : {b.element}) " if plain.shape[axis] % tile or b.chance(3) else ""
        b.define(packed, f"linalg.pack {plain} {padding}{tiling} into {packed} : {plain.type} -> {packed.type}")


STEPS = (fill, copy, pointwise, pointwise, odd_output, odd_output, contraction, pack_or_unpack)
