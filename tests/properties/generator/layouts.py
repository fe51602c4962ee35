"""Programs whose one point is index arithmetic: transfers of any rank, and views of any layout."""

import math
from itertools import permutations

from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import Program
from sliceproof.hunter.grammar.buffers import materialize
from sliceproof.hunter.grammar.builder import Shaped, commas
from sliceproof.hunter.grammar.scalars import element, index, position
from tests.properties.generator import buffers
from tests.properties.generator.builder import WideBuilder, any_layout
from tests.properties.generator.tensors import affine_index


def _builder(choices: Choices) -> WideBuilder:
    b = WideBuilder(choices)
    if b.one_in(2):
        affine_index(b)
    return b


def _container(b: WideBuilder) -> Shaped:
    """A tensor, a memref or a lent tensor, which may be a slice with any strides."""
    shape = b.shape(least=1)
    if b.one_in(4):
        return b.shaped_argument(b.shaped(shape))
    view = b.memref(shape)
    if b.one_in(2):
        view = buffers.subview(b, view, most=1)
    return buffers.lend(b, view) if b.one_in(3) else view


def transfer(choices: Choices) -> Program:
    b = _builder(choices)
    container, reads = _container(b), b.one_in(2)
    rank = len(container.shape)
    dims: list[int | None] = [*b.choose([*permutations(range(rank))])[: b.choose((2, 1, 3, 0))]]
    if reads and b.one_in(3):
        dims.insert(b.between(0, len(dims)), None)
    shape = tuple(b.choose((2, 1, 3)) for _ in dims)
    vector = b.shaped(shape, shape, "vector")
    mask = ""
    if b.one_in(2) and (sizes := [shape[dims.index(dim)] for dim in range(rank) if dim in dims]):
        bits = [None if b.slips(30) else not b.one_in(3) for _ in range(math.prod(sizes))]
        mask = ", " + b.argument("w", f"vector<{'x'.join(map(str, sizes))}xi1>", {"shape": sizes, "data": bits})
    promises = commas("true" if dim is None or b.one_in(4) else "false" for dim in dims)
    loops, results = commas(f"d{dim}" for dim in range(rank)), commas(0 if dim is None else f"d{dim}" for dim in dims)
    attributes = f"{{in_bounds = [{promises}], permutation_map = affine_map<({loops}) -> ({results})>}}"
    at = position(b, container)
    if reads:
        text = f"vector.transfer_read {at}, {element(b)}{mask} {attributes} : {container.type}, {vector.type}"
        return b.finish([(b.define("w", text), vector.type), *b.results()])
    value = b.argument("w", vector.type, b.data(vector))
    text = f"vector.transfer_write {value}, {at}{mask} {attributes} : {vector.type}, {container.type}"
    if container.kind == "tensor":
        b.make(container, text)
    else:
        b.emit(text)
    return b.finish(b.results())


def _any_layout(b: WideBuilder, shape: tuple[int, ...]) -> Shaped:
    return any_layout(b.shaped(shape, (None,) * len(shape), "memref"))


def _reinterpreted(b: WideBuilder) -> Shaped:
    whole = b.shaped_argument(b.shaped((4, 6), (4, 6), "memref"))
    result = _any_layout(b, b.shape(b.between(1, 2)))
    strides = b.choose(((3, 1), (6, 2), (7, 1), (2, 1), (1, 1)))[-len(result.shape) :]
    offset, sizes, steps = (
        commas(index(b, number) for number in each) for each in ((b.between(0, 5),), result.shape, strides)
    )
    layout = f"offset: [{offset}], sizes: [{sizes}], strides: [{steps}]"
    return b.make(result, f"memref.reinterpret_cast {whole} to {layout} : {whole.type} to {result.type}")


def _regrouped(b: WideBuilder, source: Shaped) -> Shaped:
    if len(source.shape) == 2:
        result = _any_layout(b, (math.prod(source.shape),))
        return b.make(result, f"memref.collapse_shape {source} [[0, 1]] : {source.type} into {result.type}")
    (size,) = source.shape
    rows = b.choose([count for count in (2, 3, 1) if size % count == 0])
    result = _any_layout(b, (rows, size // rows))
    text = f"memref.expand_shape {source} [[0, 1]] output_shape [{commas(index(b, size) for size in result.shape)}]"
    return b.make(result, f"{text} : {source.type} into {result.type}")


def views(choices: Choices) -> Program:
    """The last view is overwritten with distinct elements, and its strides are returned."""
    b = _builder(choices)
    view = _reinterpreted(b)
    for _ in range(b.between(0, 2)):
        view = _regrouped(b, view)
    materialize(b, b.shaped_argument(b.shaped(view.shape)), view)
    count = 1 + 2 * len(view.shape)
    types = commas([f"memref<{b.element}>"] + ["index"] * count)
    b.emit(f"%layout:{count + 1} = memref.extract_strided_metadata {view.typed} -> {types}")
    return b.finish([(view.name, view.type), *((f"%layout#{number + 1}", "index") for number in range(count))])
