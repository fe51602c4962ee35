"""Steps that add the ops which bufferization leaves behind."""

import math
from dataclasses import replace

from tests.properties.generator import buffers
from tests.properties.generator.builder import Builder, Shaped, commas


def _contiguous(b: Builder, rank: int) -> Shaped:
    shape = b.shape(rank, least=1)
    value = Shaped("memref", b.element, shape, shape, buffer=b.fresh())
    return b.keep(value, b.argument(value.type, b.data(shape)))


def to_buffer(b: Builder) -> None:
    source = b.tensor()
    if not b.chance(4):  # a run that could tell whether a buffer is shared is unsupported, so most have a private copy
        source = replace(source, name=b.let(f"bufferization.alloc_tensor() copy({source}) : {source.type}"))
    result = replace(source, kind="memref", buffer=b.fresh())
    flag = "read_only " * b.slips(2)
    b.define(result, f"bufferization.to_buffer {source} {flag}: {source.type} to {result.type}")


def clone(b: Builder) -> None:
    source = b.memref()
    b.define(replace(source, buffer=b.fresh()), f"bufferization.clone {source.typed} to {source.type}")


def dealloc_tensor(b: Builder) -> None:
    like = b.tensor()
    name = b.let(f"bufferization.alloc_tensor() copy({like}) : {like.type}")
    b.line(f"bufferization.dealloc_tensor {name} : {like.type}")


def get_global(b: Builder) -> None:
    result, symbol = Shaped("memref", b.element, (2,), (2,), buffer=b.fresh()), f"@g{len(b.declarations)}"
    numbers = "1.0, 2.0" if b.element[0] == "f" else "1, 2"
    b.declarations.append(f'memref.global "private" constant {symbol} : {result.type} = dense<[{numbers}]>')
    view = b.let(f"memref.get_global {symbol} : {result.type}")
    b.scalars.append(b.let(f"memref.load {view}[{b.position(result)}] : {result.type}"))
    if b.slips(2):
        buffers.store(b, replace(result, name=view))


def reshape(b: Builder) -> None:
    source = _contiguous(b, 2)
    size = math.prod(source.shape)
    flat, turned = (replace(source, dims=shape, shape=shape) for shape in ((size,), source.shape[::-1]))
    flat = b.define(flat, f"memref.collapse_shape {source} [[0, 1]] : {source.type} into {flat.type}")
    match b.pick(("expand", "reinterpret", "reshape")):
        case "expand":
            text = f"expand_shape {flat} [[0, 1]] output_shape {list(turned.shape)} : {flat.type} into"
        case "reinterpret":
            layout = f"offset: [0], sizes: {list(turned.shape)}, strides: [{turned.shape[1]}, 1]"
            text = f"reinterpret_cast {flat} to {layout} : {flat.type} to"
        case _:
            sizes = b.let("memref.alloca() : memref<2xindex>")
            for dim, extent in enumerate(turned.shape):
                b.line(f"memref.store {b.index(extent)}, {sizes}[{b.constant(dim)}] : memref<2xindex>")
            text = f"reshape {flat}({sizes}) : ({flat.type}, memref<2xindex>) ->"
    buffers.store(b, b.define(turned, f"memref.{text} {turned.type}"))


def metadata(b: Builder) -> None:
    source, name = b.memref(), b.fresh()
    count = 1 + 2 * len(source.shape)
    types = commas([f"memref<{b.element}>"] + ["index"] * count)
    b.line(f"{name}:{count + 1} = memref.extract_strided_metadata {source.typed} -> {types}")
    b.scalars.append(b.from_index(f"{name}#{b.between(1, count)}"))


def memory_space_cast(b: Builder) -> None:
    source = b.memref()
    elsewhere = f"{source.type[:-1]}, 1>"
    moved = b.let(f"memref.memory_space_cast {source.typed} to {elsewhere}")
    b.define(source, f"memref.memory_space_cast {moved} : {elsewhere} to {source.type}")


def parallel(b: Builder) -> None:
    """Its iterations may race."""
    view, row = _contiguous(b, 1), b.fresh()
    with b.region(f"scf.parallel ({row}) = ({b.index(0)}) to ({b.index(view.shape[0])}) step ({b.index(1)}) {{"):
        read, written = (b.index(0) if b.chance(3) else row for _ in range(2))
        value = b.combine(b.let(f"memref.load {view}[{read}] : {view.type}"), b.scalar())
        b.line(f"memref.store {value}, {view}[{written}] : {view.type}")


STEPS = (to_buffer, clone, dealloc_tensor, get_global, reshape, reshape, metadata, memory_space_cast, parallel)
