"""Programs whose one point is index arithmetic: transfers of any rank, and views of any layout."""

import math
from dataclasses import replace

from hypothesis import strategies as st

from tests.properties.generator import buffers
from tests.properties.generator.builder import Builder, Program, Shaped, commas
from tests.properties.generator.slices import any_window


def _finish(b: Builder) -> Program:
    return b.finish([(value.name, value.type) for value in b.values if "%v" in value.name])


def _container(b: Builder) -> Shaped:
    """A tensor, a memref or a lent tensor, which may be a slice with any strides."""
    shape = b.shape(least=1)
    if b.chance(4):
        return b.tensor_argument(shape)
    view = b.memref(shape)
    if b.chance(2):
        strided = replace(view, strided=True)
        part, name = any_window(b, view), b.let(f"memref.cast {view.typed} to {strided.type}")
        result = replace(strided, dims=part.dims, shape=part.shape)
        view = b.define(result, f"memref.subview {name}{part.text} : {strided.type} to {result.type}")
    return buffers.lend(b, view) if b.chance(3) else view


@st.composite
def transfers(draw: st.DrawFn) -> Program:
    return any_transfer(Builder(draw, ("i8",)))


def any_transfer(b: Builder) -> Program:
    container, reads = _container(b), b.chance(2)
    rank = len(container.shape)
    dims: list[int | None] = [*b.permutation(rank)[: b.pick((2, 1, 3, 0))]]
    if reads and b.chance(3):
        dims.insert(b.between(0, len(dims)), None)
    shape = tuple(b.pick((2, 1, 3)) for _ in dims)
    vector = Shaped("vector", b.element, shape, shape)
    mask = ""
    if b.chance(2) and (sizes := [shape[dims.index(dim)] for dim in range(rank) if dim in dims]):
        bits = [None if b.slips(30) else not b.chance(3) for _ in range(math.prod(sizes))]
        mask = ", " + b.argument(f"vector<{'x'.join(map(str, sizes))}xi1>", {"shape": sizes, "data": bits})
    promises = commas("true" if dim is None or b.chance(4) else "false" for dim in dims)
    loops, results = commas(f"d{dim}" for dim in range(rank)), commas(0 if dim is None else f"d{dim}" for dim in dims)
    attributes = f"{{in_bounds = [{promises}], permutation_map = affine_map<({loops}) -> ({results})>}}"
    at = f"{container}[{b.position(container)}]"
    if reads:
        b.define(
            vector, f"vector.transfer_read {at}, {b.scalar()}{mask} {attributes} : {container.type}, {vector.type}"
        )
        return _finish(b)
    value = b.argument(vector.type, b.data(shape))
    text = f"vector.transfer_write {value}, {at}{mask} {attributes} : {vector.type}, {container.type}"
    if container.kind == "tensor":
        b.define(container, text)
    else:
        b.line(text)
    return _finish(b)


def _any_layout(b: Builder, shape: tuple[int, ...]) -> Shaped:
    return Shaped("memref", b.element, (None,) * len(shape), shape, strided=True)


def _reinterpreted(b: Builder) -> Shaped:
    whole = Shaped("memref", b.element, (4, 6), (4, 6))
    name, result = b.argument(whole.type, b.data(whole.shape)), _any_layout(b, b.shape(b.between(1, 2)))
    strides = b.pick(((3, 1), (6, 2), (7, 1), (2, 1), (1, 1)))[-len(result.shape) :]
    offset, sizes, steps = (commas(map(b.index, each)) for each in ((b.between(0, 5),), result.shape, strides))
    layout = f"offset: [{offset}], sizes: [{sizes}], strides: [{steps}]"
    return b.define(result, f"memref.reinterpret_cast {name} to {layout} : {whole.type} to {result.type}")


def _regrouped(b: Builder, source: Shaped) -> Shaped:
    if len(source.shape) == 2:
        result = _any_layout(b, (math.prod(source.shape),))
        return b.define(result, f"memref.collapse_shape {source} [[0, 1]] : {source.type} into {result.type}")
    (size,) = source.shape
    rows = b.pick([count for count in (2, 3, 1) if size % count == 0])
    result = _any_layout(b, (rows, size // rows))
    text = f"memref.expand_shape {source} [[0, 1]] output_shape [{commas(map(b.index, result.shape))}]"
    return b.define(result, f"{text} : {source.type} into {result.type}")


@st.composite
def views(draw: st.DrawFn) -> Program:
    return any_view(Builder(draw, ("i8",)))


def any_view(b: Builder) -> Program:
    """The last view is overwritten with distinct elements, and its strides are returned."""
    view = _reinterpreted(b)
    for _ in range(b.between(0, 2)):
        view = _regrouped(b, view)
    data = b.tensor_argument(view.shape)
    b.line(f"bufferization.materialize_in_destination {data} in writable {view} : ({data.type}, {view.type}) -> ()")
    count = 1 + 2 * len(view.shape)
    types = commas([f"memref<{b.element}>"] + ["index"] * count)
    b.line(f"%layout:{count + 1} = memref.extract_strided_metadata {view.typed} -> {types}")
    return b.finish([(view.name, view.type), *((f"%layout#{number + 1}", "index") for number in range(count))])
