"""Where tensors come from, and the ops without regions that read and write them."""

import math
from collections.abc import Sequence

from . import buffers
from .builder import Builder, Shape, Shaped, commas
from .scalars import condition, element, index, offset, position
from .windows import cast, extract_slice, insert_slice, larger, smaller, window


def operand(b: Builder, shape: Shape) -> Shaped:
    """A tensor of this shape, most often one that is there already."""
    fitting = [tensor for tensor in b.scope.tensors if tensor.shape == shape and tensor not in b.scope.empties]
    if fitting and b.happens(0.7):
        return b.recent(fitting)
    return b.pick({argument: 5, buffers.lend: 2, _slice: 3 * b.has_room, _constant: 0.4})(b, shape)


def argument(b: Builder, shape: Shape) -> Shaped:
    loops, attributes = commas("ijk"[: len(shape)]), ""
    if b.chance("read-only", 0.06):
        attributes = " {bufferization.writable = false}"
    elif b.happens(0.7):
        attributes = f" {{bufferization.buffer_layout = affine_map<({loops}) -> ({loops})>}}"
    return b.shaped_argument(b.shaped(shape), attributes)


def _slice(b: Builder, shape: Shape) -> Shaped:
    roomy = [t for t in b.scope.tensors if len(t.shape) == len(shape) and all(map(int.__ge__, t.shape, shape))]
    source = b.recent(roomy) if roomy else argument(b, larger(b, shape))
    return extract_slice(b, source, window(b, source.shape, shape))


def _constant(b: Builder, shape: Shape) -> Shaped:
    like = b.shaped(shape, shape)
    return b.make(like, f"arith.constant dense<{b.element_data()}> : {like.type}")


def dynamic_sizes(b: Builder, like: Shaped) -> str:
    return commas(index(b, size) for size, dim in zip(like.shape, like.dims) if dim is None)


def empty(b: Builder, shape: Shape) -> Shaped:
    fitting = [tensor for tensor in b.scope.empties if tensor.shape == shape]
    if fitting and b.chance("shared empty", 0.4):
        return b.recent(fitting)
    like = b.shaped(shape)
    b.scope.empties.append(made := b.make(like, f"tensor.empty({dynamic_sizes(b, like)}) : {like.type}"))
    return made


def fill(b: Builder, tensor: Shaped) -> Shaped:
    return b.make(tensor, f"linalg.fill ins({element(b)} : {b.element}) outs({tensor.typed}) -> {tensor.type}")


def insert(b: Builder, tensor: Shaped) -> Shaped:
    return b.make(tensor, f"tensor.insert {element(b)} into {position(b, tensor)} : {tensor.type}")


def extract(b: Builder, tensor: Shaped) -> None:
    b.scope.elements.append(b.define("x", f"tensor.extract {position(b, tensor)} : {tensor.type}"))


def overwrite_part(b: Builder, tensor: Shaped) -> Shaped:
    return insert_slice(b, operand(b, smaller(b, tensor.shape)), tensor)


def copy(b: Builder, source: Shaped, destination: Shaped) -> Shaped:
    return b.make(destination, f"linalg.copy ins({source.typed}) outs({destination.typed}) -> {destination.type}")


def materialize(b: Builder, source: Shaped, destination: Shaped) -> Shaped:
    types = f"({source.type}, {destination.type}) -> {destination.type}"
    return b.make(destination, f"bufferization.materialize_in_destination {source} in {destination} : {types}")


def generic(loops: Sequence[str], maps: Sequence[Sequence[str]], kinds: Sequence[str] = ()) -> str:
    """The op up to its operands. Its loops are parallel by default."""
    indexing = commas(f"affine_map<({commas(loops)}) -> ({commas(results)})>" for results in maps)
    iterators = commas(f'"{kind}"' for kind in kinds or ["parallel"] * len(loops))
    return f"linalg.generic {{indexing_maps = [{indexing}], iterator_types = [{iterators}]}}"


def elementwise(b: Builder, source: Shaped, destination: Shaped) -> Shaped:
    """A `linalg.generic`. Either operand may have a map other than the identity, if the shape allows one."""
    shape, loops = destination.shape, ["i", "j", "k"][: len(destination.shape)]
    reads = writes = loops
    is_square = len(shape) == 2 and shape[0] == shape[1]
    if shape and b.chance("indexing map", 0.4 if is_square else 0.1):
        if not is_square:
            reads = [f"{shape[0] - 1} - i", *loops[1:]]
        elif b.happens(0.5):
            reads = loops[::-1]
        else:
            loops, reads, writes = ["i"], ["i", "i"], ["i", "i"]
    name, read, old, new = map(b.name, ("t", "in", "out", "sum"))
    addend = old if b.chance("reads its output", 0.35) else element(b)
    b.emit(f"{name} = {generic(loops, [reads, writes])}")
    b.emit(
        f"    ins({source.typed}) outs({destination.typed}) {{ ^bb0({read}: {b.element}, {old}: {b.element}): "
        f"{new} = arith.addi {read}, {addend} : {b.element} linalg.yield {new} : {b.element} }} -> {destination.type}"
    )
    return b.note(name, destination)


def fill_two(b: Builder, tensor: Shaped) -> Shaped:
    """One op with two outputs, which may be the same tensor."""
    outputs, loops = [operand(b, tensor.shape), tensor], ["i", "j", "k"][: len(tensor.shape)]
    types = commas(output.type for output in outputs)
    first, second, old, older = map(b.name, ("t", "t", "out", "out"))
    yielded = f"{element(b)}, {older if b.happens(0.3) else element(b)} : {b.element}, {b.element}"
    b.emit(f"{first}, {second} = {generic(loops, [loops, loops])}")
    b.emit(
        f"    outs({outputs[0]}, {outputs[1]} : {types}) {{ ^bb0({old}: {b.element}, {older}: {b.element}): "
        f"linalg.yield {yielded} }} -> ({types})"
    )
    b.note(first, outputs[0])
    return b.note(second, tensor)


def compute_into(b: Builder, tensor: Shaped) -> Shaped:
    return b.pick({elementwise: 4, copy: 1})(b, operand(b, tensor.shape), tensor)


def recast(b: Builder, tensor: Shaped) -> Shaped:
    """To the static type, or from it."""
    return cast(b, tensor, tensor.shape if None in tensor.dims else (None,) * len(tensor.shape))


def select(b: Builder, value: Shaped, other: Shaped | None = None) -> Shaped:
    sides = [value, cast(b, other or operand(b, value.shape), value.dims)][:: b.choose((-1, 1))]
    return b.make(value, f"arith.select {condition(b)}, {commas(sides)} : {value.type}")


def other_shape(shape: Shape) -> Shape:
    """One that `reshape` takes to this one, of rank 1 or 2, and back."""
    count = math.prod(shape)
    return (count,) if len(shape) == 2 else (2, count // 2) if count % 2 == 0 else (1, count)


def reshape(b: Builder, tensor: Shaped, shape: Shape) -> Shaped:
    tensor = recast(b, tensor) if b.happens(0.6 if None in tensor.dims else 0.1) else tensor
    if len(shape) == 1:
        like = b.shaped(shape, (None,) if None in tensor.dims else shape)
        return b.make(like, f"tensor.collapse_shape {tensor} [[0, 1]] : {tensor.type} into {like.type}")
    like = b.shaped(shape, (None if None in tensor.dims else shape[0], shape[1]))
    sizes = f"[{like.dims[0] or index(b, shape[0])}, {shape[1]}]"
    return b.make(like, f"tensor.expand_shape {tensor} [[0, 1]] output_shape {sizes} : {tensor.type} into {like.type}")


def transfer(b: Builder, tensor: Shaped) -> Shaped:
    """Read a vector from the tensor or another, add to it, and write it to the tensor. Lanes may be past the end."""
    if len(tensor.shape) != 1:
        return insert(b, tensor)
    lanes = b.between(2, max(2, tensor.shape[0]))
    type = f"vector<{lanes}x{b.element}>"
    source = operand(b, tensor.shape) if b.chance("transfer between tensors", 0.3) else tensor
    at = offset(b, tensor.shape[0] - 1)
    read = b.define("w", f"vector.transfer_read {source}[{at}], {element(b)} : {source.type}, {type}")
    sum = b.define("w", f"arith.addi {read}, {read} : {type}")
    mask = ""
    if b.chance("mask", 0.25):
        mask = ", " + b.define("w", f"vector.create_mask {index(b, 1)} : vector<{lanes}xi1>")
    return b.make(tensor, f"vector.transfer_write {sum}, {tensor}[{at}]{mask} : {type}, {tensor.type}")
