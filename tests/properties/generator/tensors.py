"""Steps that add one op of the tensor dialect, or of its kin."""

import math

from sliceproof.hunter.grammar import tensors, windows
from sliceproof.hunter.grammar.builder import Shaped, commas
from sliceproof.hunter.grammar.scalars import element, index
from sliceproof.hunter.grammar.tensors import dynamic_sizes
from sliceproof.hunter.grammar.windows import cast
from tests.properties.generator.builder import WideBuilder
from tests.properties.generator.slices import any_window


def empty(b: WideBuilder) -> None:
    tensors.empty(b, b.shape())


def alloc_tensor(b: WideBuilder) -> None:
    like = b.tensor()
    operands = f"() copy({like})" if b.one_in(2) else f"({dynamic_sizes(b, like)})"
    b.make(like, f"bufferization.alloc_tensor{operands} : {like.type}")


def splat(b: WideBuilder) -> None:
    result = b.shaped(b.shape())
    sizes = dynamic_sizes(b, result)
    b.make(result, f"tensor.splat {element(b)}{f'[{sizes}]' if sizes else ''} : {result.type}")


def literal(b: WideBuilder) -> None:
    count = b.between(1, 3)
    result = b.shaped((count,), (count,))
    match b.choose(("elements", "constant", "poison")):
        case "elements":
            b.make(result, f"tensor.from_elements {commas(element(b) for _ in range(count))} : {result.type}")
        case "constant":
            numbers = commas(f"{b.between(0, 9)}{'.5' * (b.element[0] == 'f')}" for _ in range(count))
            b.make(result, f"arith.constant dense<[{numbers}]> : {result.type}")
        case _:
            b.make(result, f"ub.poison : {result.type}")


def _yield_from_indices(b: WideBuilder, rank: int) -> None:
    indices = [b.name("v") for _ in range(rank)]
    b.emit(f"^bb0({commas(f'{name}: index' for name in indices)}):")
    terms = [b.from_index(name) for name in indices if b.one_in(2)]
    b.emit(f"tensor.yield {b.combine(element(b), *terms)} : {b.element}")


def generate(b: WideBuilder) -> None:
    result, name = b.shaped(b.shape()), b.name("v")
    with b.region(f"{name} = tensor.generate {dynamic_sizes(b, result)} {{", f"}} : {result.type}"):
        _yield_from_indices(b, len(result.shape))
    b.note(name, result)


def pad(b: WideBuilder) -> None:
    source, name = b.tensor(), b.name("v")
    amounts = [(b.between(0, 1), b.between(0, 2)) if size < 4 else (0, 0) for size in source.shape]
    extents = [(b.extent(low), b.extent(high)) for low, high in amounts]
    shape = tuple(size + sum(amount) for size, amount in zip(source.shape, amounts))
    known = (dim is not None and extent == amount for dim, extent, amount in zip(source.dims, extents, amounts))
    result = b.shaped(shape, tuple(size if static else None for size, static in zip(shape, known)))
    lows, highs = (commas(extent[side] for extent in extents) for side in (0, 1))
    with b.region(f"{name} = tensor.pad {source} low[{lows}] high[{highs}] {{", f"}} : {source.type} to {result.type}"):
        _yield_from_indices(b, len(shape))
    b.note(name, result)


def ranked(b: WideBuilder) -> Shaped:
    """A small tensor of rank 1 or more."""
    value = b.tensor()
    return value if value.shape and math.prod(value.shape) <= 12 else b.tensor(b.shape(b.between(1, 2)))


def concat(b: WideBuilder) -> None:
    first = ranked(b)
    axis, extra = b.between(0, len(first.shape) - 1), b.between(0, 2)
    second = b.tensor((*first.shape[:axis], extra, *first.shape[axis + 1 :]))
    result = b.shaped((*first.shape[:axis], first.shape[axis] + extra, *first.shape[axis + 1 :]))
    b.make(result, f"tensor.concat dim({axis}) {first}, {second} : ({first.type}, {second.type}) -> {result.type}")


def _joining(axis: int, rank: int) -> str:
    """The reassociation that joins `axis` with the next of `rank` dimensions."""
    return str([[dim, dim + 1] if dim == axis else [dim] for dim in range(rank) if dim != axis + 1])


def collapse_shape(b: WideBuilder) -> None:
    source = b.tensor()
    source = source if len(source.shape) > 1 else b.tensor(b.shape(2))
    axis = b.between(0, len(source.shape) - 2)
    size = source.shape[axis] * source.shape[axis + 1]
    dim = None if None in source.dims[axis : axis + 2] else size
    shape, dims = ((*old[:axis], new, *old[axis + 2 :]) for old, new in ((source.shape, size), (source.dims, dim)))
    result = b.shaped(shape, dims)
    b.make(
        result, f"tensor.collapse_shape {source} {_joining(axis, len(source.shape))} : {source.type} into {result.type}"
    )


def expand_shape(b: WideBuilder) -> None:
    source = ranked(b)
    axis = b.between(0, len(source.shape) - 1)
    inner = b.choose([factor for factor in (2, 3, 1) if source.shape[axis] % factor == 0])
    parts = (source.shape[axis] // inner, inner)
    split = parts if source.dims[axis] is not None else b.choose(((None, inner), (parts[0], None), (None, None)))
    shape, dims = ((*old[:axis], *new, *old[axis + 1 :]) for old, new in ((source.shape, parts), (source.dims, split)))
    result = b.shaped(shape, dims)
    sizes = commas(index(b, size) if dim is None else size for dim, size in zip(dims, shape))
    b.make(
        result,
        f"tensor.expand_shape {source} {_joining(axis, len(shape))} output_shape [{sizes}] : {source.type} into {result.type}",
    )


def reshape(b: WideBuilder) -> None:
    source = ranked(b)
    result = b.shaped(b.choose((source.shape[::-1], (math.prod(source.shape),))))
    type = f"tensor<{len(result.shape)}xindex>"
    sizes = b.define("x", f"tensor.from_elements {commas(index(b, size) for size in result.shape)} : {type}")
    b.make(result, f"tensor.reshape {source}({sizes}) : ({source.type}, {type}) -> {result.type}")


def recast(b: WideBuilder) -> None:
    source = b.tensor()
    cast(b, source, b.dims(source.shape))


def extract_slice(b: WideBuilder) -> None:
    source = b.tensor()
    windows.extract_slice(b, source, any_window(b, source))


def insert_slice(b: WideBuilder, destination: Shaped | None = None) -> Shaped:
    destination = destination or b.tensor()
    part = any_window(b, destination)
    return windows.insert_slice(b, b.tensor(part.piece.shape), destination, part)


def extract(b: WideBuilder) -> None:
    if b.may_index(source := b.tensor()):
        tensors.extract(b, source)


def insert(b: WideBuilder, destination: Shaped | None = None) -> Shaped:
    destination = destination or b.tensor()
    return tensors.insert(b, destination) if b.may_index(destination) else destination


def affine_index(b: WideBuilder) -> None:
    """Later steps that need its value may use it."""
    forms = ("apply affine_map<(i) -> (i + 1)>", "min affine_map<(i) -> (i + 1, 40)>", "max affine_map<(i) -> ((2 * i + 1) ceildiv 2, -9)>")  # fmt: skip
    number = b.between(0, 3)
    name = b.define("n", f"affine.{b.choose(forms)}({b.argument('n', 'index', number - 1)})")
    b.scope.indices.append((name, number))
    b.scope.elements.append(b.from_index(name))


def measure(b: WideBuilder) -> None:
    value = b.memref() if b.one_in(2) else b.tensor()
    if value.shape and not b.one_in(2):
        axis = b.between(0, len(value.shape) - 1)
        b.scope.indices.append(
            (b.define("x", f"{value.kind}.dim {value}, {index(b, axis)} : {value.type}"), value.shape[axis])
        )
    else:
        b.scope.indices.append((b.define("x", f"{value.kind}.rank {value.typed}"), len(value.shape)))
    b.scope.elements.append(b.from_index(b.scope.indices[-1][0]))


def select(b: WideBuilder) -> None:
    if b.one_in(5):
        view = b.memref()
        tensors.select(b, view, b.choose([m for m in b.scope.memrefs if (m.type, m.shape) == (view.type, view.shape)]))
    else:
        tensor = b.tensor()
        tensors.select(b, tensor, b.tensor(tensor.shape))


def elementwise(b: WideBuilder) -> None:
    first = b.tensor()
    second = cast(b, b.tensor(first.shape), first.dims)
    if b.one_in(2):
        mask = b.define("x", f"arith.{'cmpf olt' if b.is_float else 'cmpi slt'}, {first}, {second} : {first.type}")
        b.make(first, f"arith.select {mask}, {first}, {second} : {first.type.replace(b.element, 'i1')}, {first.type}")
    else:
        name = "subf" if b.is_float else "divsi" if b.slips(2) else "subi"
        b.make(first, f"arith.{name} {first}, {second} : {first.type}")


STEPS = (
    *(
        empty,
        extract_slice,
        insert_slice,
        extract_slice,
        insert_slice,
        extract,
        insert,
        recast,
        select,
        measure,
        measure,
    ),
    *(alloc_tensor, splat, literal, generate, pad, concat, collapse_shape, expand_shape, reshape, elementwise),
)
