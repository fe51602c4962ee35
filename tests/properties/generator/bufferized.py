"""Steps that add the ops which bufferization leaves behind."""

import math
from dataclasses import replace

from sliceproof.hunter.grammar.buffers import load, store
from sliceproof.hunter.grammar.builder import Shaped, commas
from sliceproof.hunter.grammar.scalars import element, index
from tests.properties.generator.builder import WideBuilder


def _contiguous(b: WideBuilder, rank: int) -> Shaped:
    shape = b.shape(rank, least=1)
    return b.shaped_argument(b.shaped(shape, shape, "memref"))


def to_buffer(b: WideBuilder) -> None:
    source = b.tensor()
    if not b.one_in(4):  # a run that could tell whether a buffer is shared is unsupported, so most have a private copy
        source = replace(source, name=b.define("x", f"bufferization.alloc_tensor() copy({source}) : {source.type}"))
    result = b.shaped(source.shape, source.dims, "memref")
    flag = "read_only " * b.slips(2)
    b.make(result, f"bufferization.to_buffer {source} {flag}: {source.type} to {result.type}")


def clone(b: WideBuilder) -> None:
    source = b.memref()
    b.make(replace(source, buffer=""), f"bufferization.clone {source.typed} to {source.type}")


def dealloc_tensor(b: WideBuilder) -> None:
    like = b.tensor()
    name = b.define("x", f"bufferization.alloc_tensor() copy({like}) : {like.type}")
    b.emit(f"bufferization.dealloc_tensor {name} : {like.type}")


def get_global(b: WideBuilder) -> None:
    result, symbol = b.shaped((2,), (2,), "memref"), f"@g{len(b.declarations)}"
    numbers = "1.0, 2.0" if b.is_float else "1, 2"
    b.declarations.append(f'memref.global "private" constant {symbol} : {result.type} = dense<[{numbers}]>')
    view = replace(result, name=b.define("m", f"memref.get_global {symbol} : {result.type}"))
    load(b, view)
    if b.slips(2):
        store(b, view)


def reshape(b: WideBuilder) -> None:
    source = _contiguous(b, 2)
    size = math.prod(source.shape)
    flat, turned = (replace(source, dims=shape, shape=shape) for shape in ((size,), source.shape[::-1]))
    flat = b.make(flat, f"memref.collapse_shape {source} [[0, 1]] : {source.type} into {flat.type}")
    match b.choose(("expand", "reinterpret", "reshape")):
        case "expand":
            text = f"expand_shape {flat} [[0, 1]] output_shape {list(turned.shape)} : {flat.type} into"
        case "reinterpret":
            layout = f"offset: [0], sizes: {list(turned.shape)}, strides: [{turned.shape[1]}, 1]"
            text = f"reinterpret_cast {flat} to {layout} : {flat.type} to"
        case _:
            sizes = b.define("x", "memref.alloca() : memref<2xindex>")
            for dim, extent in enumerate(turned.shape):
                b.emit(f"memref.store {index(b, extent)}, {sizes}[{b.constant(dim)}] : memref<2xindex>")
            text = f"reshape {flat}({sizes}) : ({flat.type}, memref<2xindex>) ->"
    store(b, b.make(turned, f"memref.{text} {turned.type}"))


def metadata(b: WideBuilder) -> None:
    source, name = b.memref(), b.name("v")
    count = 1 + 2 * len(source.shape)
    types = commas([f"memref<{b.element}>"] + ["index"] * count)
    b.emit(f"{name}:{count + 1} = memref.extract_strided_metadata {source.typed} -> {types}")
    b.scope.elements.append(b.from_index(f"{name}#{b.between(1, count)}"))


def memory_space_cast(b: WideBuilder) -> None:
    source = b.memref()
    elsewhere = f"{source.type[:-1]}, 1>"
    moved = b.define("x", f"memref.memory_space_cast {source.typed} to {elsewhere}")
    b.make(source, f"memref.memory_space_cast {moved} : {elsewhere} to {source.type}")


def parallel(b: WideBuilder) -> None:
    """Its iterations may race."""
    view, row = _contiguous(b, 1), b.name("v")
    with b.region(f"scf.parallel ({row}) = ({index(b, 0)}) to ({index(b, view.shape[0])}) step ({index(b, 1)}) {{"):
        read, written = (index(b, 0) if b.one_in(3) else row for _ in range(2))
        value = b.combine(b.define("x", f"memref.load {view}[{read}] : {view.type}"), element(b))
        b.emit(f"memref.store {value}, {view}[{written}] : {view.type}")


STEPS = (to_buffer, clone, dealloc_tensor, get_global, reshape, reshape, metadata, memory_space_cast, parallel)
