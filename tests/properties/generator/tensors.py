"""Steps that add one op of the tensor dialect, or of its kin."""

import math

from tests.properties.generator.builder import Builder, Shape, Shaped, commas
from tests.properties.generator.slices import any_window, insert_into


def empty(b: Builder, shape: Shape | None = None) -> Shaped:
    result = b.tensor_type(b.shape() if shape is None else shape)
    return b.define(result, f"tensor.empty({b.sizes(result)}) : {result.type}")


def alloc_tensor(b: Builder) -> None:
    like = b.tensor()
    operands = f"() copy({like})" if b.chance(2) else f"({b.sizes(like)})"
    b.define(like, f"bufferization.alloc_tensor{operands} : {like.type}")


def splat(b: Builder) -> None:
    result = b.tensor_type(b.shape())
    sizes = b.sizes(result)
    b.define(result, f"tensor.splat {b.scalar()}{f'[{sizes}]' if sizes else ''} : {result.type}")


def literal(b: Builder) -> None:
    count = b.between(1, 3)
    result = b.tensor_type((count,), (count,))
    match b.pick(("elements", "constant", "poison")):
        case "elements":
            b.define(result, f"tensor.from_elements {commas(b.scalar() for _ in range(count))} : {result.type}")
        case "constant":
            numbers = commas(f"{b.between(0, 9)}{'.5' * (b.element[0] == 'f')}" for _ in range(count))
            b.define(result, f"arith.constant dense<[{numbers}]> : {result.type}")
        case _:
            b.define(result, f"ub.poison : {result.type}")


def _yield_from_indices(b: Builder, rank: int) -> None:
    indices = [b.fresh() for _ in range(rank)]
    b.line(f"^bb0({commas(f'{index}: index' for index in indices)}):")
    terms = [b.from_index(index) for index in indices if b.chance(2)]
    b.line(f"tensor.yield {b.combine(b.scalar(), *terms)} : {b.element}")


def generate(b: Builder) -> None:
    result, name = b.tensor_type(b.shape()), b.fresh()
    with b.region(f"{name} = tensor.generate {b.sizes(result)} {{", f"}} : {result.type}"):
        _yield_from_indices(b, len(result.shape))
    b.keep(result, name)


def pad(b: Builder) -> None:
    source, name = b.tensor(), b.fresh()
    amounts = [(b.between(0, 1), b.between(0, 2)) if size < 4 else (0, 0) for size in source.shape]
    extents = [(b.extent(low), b.extent(high)) for low, high in amounts]
    shape = tuple(size + sum(amount) for size, amount in zip(source.shape, amounts))
    known = (dim is not None and extent == amount for dim, extent, amount in zip(source.dims, extents, amounts))
    result = b.tensor_type(shape, tuple(size if static else None for size, static in zip(shape, known)))
    lows, highs = (commas(extent[side] for extent in extents) for side in (0, 1))
    with b.region(f"{name} = tensor.pad {source} low[{lows}] high[{highs}] {{", f"}} : {source.type} to {result.type}"):
        _yield_from_indices(b, len(shape))
    b.keep(result, name)


def ranked(b: Builder) -> Shaped:
    """A small tensor of rank 1 or more."""
    value = b.tensor()
    return value if value.shape and math.prod(value.shape) <= 12 else b.tensor(b.shape(b.between(1, 2)))


def concat(b: Builder) -> None:
    first = ranked(b)
    axis, extra = b.between(0, len(first.shape) - 1), b.between(0, 2)
    second = b.tensor((*first.shape[:axis], extra, *first.shape[axis + 1 :]))
    result = b.tensor_type((*first.shape[:axis], first.shape[axis] + extra, *first.shape[axis + 1 :]))
    b.define(result, f"tensor.concat dim({axis}) {first}, {second} : ({first.type}, {second.type}) -> {result.type}")


def _joining(axis: int, rank: int) -> str:
    """The reassociation that joins `axis` with the next of `rank` dimensions."""
    return str([[dim, dim + 1] if dim == axis else [dim] for dim in range(rank) if dim != axis + 1])


def collapse_shape(b: Builder) -> None:
    source = b.tensor()
    source = source if len(source.shape) > 1 else b.tensor(b.shape(2))
    axis = b.between(0, len(source.shape) - 2)
    size = source.shape[axis] * source.shape[axis + 1]
    dim = None if None in source.dims[axis : axis + 2] else size
    shape, dims = ((*old[:axis], new, *old[axis + 2 :]) for old, new in ((source.shape, size), (source.dims, dim)))
    result = b.tensor_type(shape, dims)
    b.define(
        result, f"tensor.collapse_shape {source} {_joining(axis, len(source.shape))} : {source.type} into {result.type}"
    )


def expand_shape(b: Builder) -> None:
    source = ranked(b)
    axis = b.between(0, len(source.shape) - 1)
    inner = b.pick([factor for factor in (2, 3, 1) if source.shape[axis] % factor == 0])
    parts = (source.shape[axis] // inner, inner)
    split = parts if source.dims[axis] is not None else b.pick(((None, inner), (parts[0], None), (None, None)))
    shape, dims = ((*old[:axis], *new, *old[axis + 1 :]) for old, new in ((source.shape, parts), (source.dims, split)))
    result = b.tensor_type(shape, dims)
    sizes = commas(b.index(size) if dim is None else size for dim, size in zip(dims, shape))
    b.define(
        result,
        f"tensor.expand_shape {source} {_joining(axis, len(shape))} output_shape [{sizes}] : {source.type} into {result.type}",
    )


def reshape(b: Builder) -> None:
    source = ranked(b)
    result = b.tensor_type(b.pick((source.shape[::-1], (math.prod(source.shape),))))
    type = f"tensor<{len(result.shape)}xindex>"
    sizes = b.let(f"tensor.from_elements {commas(map(b.index, result.shape))} : {type}")
    b.define(result, f"tensor.reshape {source}({sizes}) : ({source.type}, {type}) -> {result.type}")


def cast(b: Builder, source: Shaped | None = None) -> Shaped:
    source = source or b.tensor()
    return b.cast(source, b.dims(source.shape))


def extract_slice(b: Builder) -> None:
    source = b.tensor()
    part = any_window(b, source)
    result = b.tensor_type(part.shape, part.dims)
    b.define(result, f"tensor.extract_slice {source}{part.text} : {source.type} to {result.type}")


def insert_slice(b: Builder, destination: Shaped | None = None) -> Shaped:
    destination = destination or b.tensor()
    part = any_window(b, destination)
    return insert_into(b, b.tensor(part.shape), destination, part)


def extract(b: Builder) -> None:
    source = b.tensor()
    if all(source.shape) or b.slips(2):
        b.scalars.append(b.let(f"tensor.extract {source}[{b.position(source)}] : {source.type}"))


def insert(b: Builder, destination: Shaped | None = None) -> Shaped:
    destination = destination or b.tensor()
    if not (all(destination.shape) or b.slips(2)):
        return destination
    return b.define(
        destination, f"tensor.insert {b.scalar()} into {destination}[{b.position(destination)}] : {destination.type}"
    )


def measure(b: Builder) -> None:
    value = b.memref() if b.chance(2) else b.tensor()
    if value.shape and not b.chance(2):
        axis = b.between(0, len(value.shape) - 1)
        b.indices.append((b.let(f"{value.kind}.dim {value}, {b.index(axis)} : {value.type}"), value.shape[axis]))
    else:
        b.indices.append((b.let(f"{value.kind}.rank {value.typed}"), len(value.shape)))
    b.scalars.append(b.from_index(b.indices[-1][0]))


def select(b: Builder, first: Shaped | None = None) -> Shaped:
    first = first or (b.memref() if b.chance(5) else b.tensor())
    alike = [value for value in b.values if (value.type, value.shape) == (first.type, first.shape)]
    second = b.pick(alike) if first.kind == "memref" else b.cast(b.tensor(first.shape), first.dims)
    sides = (second, first) if b.chance(2) else (first, second)
    return b.define(first, f"arith.select {b.condition()}, {commas(sides)} : {first.type}")


def elementwise(b: Builder) -> None:
    first = b.tensor()
    second = b.cast(b.tensor(first.shape), first.dims)
    is_float = b.element[0] == "f"
    if b.chance(2):
        mask = b.let(f"arith.{'cmpf olt' if is_float else 'cmpi slt'}, {first}, {second} : {first.type}")
        b.define(first, f"arith.select {mask}, {first}, {second} : {first.type.replace(b.element, 'i1')}, {first.type}")
    else:
        name = "subf" if is_float else "divsi" if b.slips(2) else "subi"
        b.define(first, f"arith.{name} {first}, {second} : {first.type}")


STEPS = (
    *(empty, extract_slice, insert_slice, extract_slice, insert_slice, extract, insert, cast, select, measure, measure),
    *(alloc_tensor, splat, literal, generate, pad, concat, collapse_shape, expand_shape, reshape, elementwise),
)
