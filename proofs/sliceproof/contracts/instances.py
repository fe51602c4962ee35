"""The MLIR on which the built-in subset ops are proved.

Each function holds the op with dynamic operands, and other subset ops to compare it with: the same subset of another
container, near misses, and disjoint neighbours. A new model needs a line in `INSTANCES`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from sliceproof_spec.interfaces.subsets import DIMENSIONS_NEEDED


def _deciding_ranks(special: int) -> range:
    """For instances in which so many dimensions are unlike the rest."""
    return range(special + DIMENSIONS_NEEDED + 1)


def shaped(kind: str, sizes: Sequence[object], element: str = "i32") -> str:
    return f"{kind}<{'x'.join([*map(str, sizes), element])}>"


def _names(prefix: str, rank: int) -> list[str]:
    return [f"%{prefix}{dim}" for dim in range(rank)]


def _lists(*lists: Sequence[object]) -> str:
    return " ".join(f"[{', '.join(map(str, items))}]" for items in lists)


def _function(arguments: dict[str, str], lines: Sequence[str]) -> str:
    return "\n".join([f"({', '.join(map(': '.join, arguments.items()))}) {{", *lines, "return", "}"])


def _extract(container: str, offsets: Sequence[object], sizes: Sequence[object], strides: Sequence[object]) -> str:
    whole, piece = shaped("tensor", "?" * len(sizes)), shaped("tensor", [*map(_static, sizes)])
    return f"tensor.extract_slice {container}{_lists(offsets, sizes, strides)} : {whole} to {piece}"


def _static(size: object) -> object:
    return size if isinstance(size, int) else "?"


def _slices(template: str) -> Iterator[str]:
    """Every rank reduction with all else dynamic; then, at each rank, ops with interleaved and tight neighbours."""
    for rank in _deciding_ranks(special=1):
        offsets, strides, whole = _names("o", rank), _names("s", rank), shaped("tensor", "?" * rank)
        indices = dict.fromkeys([*offsets, *_names("n", rank), *strides, "%x"], "index")

        def instance(slice: str, piece: str, *others: str) -> str:
            op = template.format(slice=slice, piece=piece, whole=whole)  # noqa: B023
            return _function({"%t": whole, "%u": whole, "%piece": piece, **indices}, [op, *others])  # noqa: B023

        for kept in product((True, False), repeat=rank):
            sizes = [size if is_kept else 1 for size, is_kept in zip(_names("n", rank), kept)]
            others = [_extract("%u", offsets, sizes, strides)]
            if all(kept) and rank:
                others += [
                    _extract("%t", ["%x", *offsets[1:]], sizes, strides),
                    _extract("%t", offsets, ["%x", *sizes[1:]], strides),
                    _extract("%t", offsets, sizes, ["%x", *strides[1:]]),
                ]
                before = partial(_with_last, offsets, sizes, strides)
                yield instance(
                    _lists(*before(offsets[-1], sizes[-1], 2)),
                    whole,
                    f"%odd = affine.apply affine_map<(o) -> (o + 1)>({offsets[-1]})",
                    f"%next = affine.apply affine_map<(o, n) -> (o + 2 * n - 1)>({offsets[-1]}, {sizes[-1]})",
                    _extract("%t", *before(offsets[-1], sizes[-1], 2)),
                    _extract("%u", *before("%odd", "%x", 2)),
                    _extract("%u", *before("%next", "%x", 1)),
                    _extract("%u", *before("%next", "%x", -1)),
                )
            yield instance(_lists(offsets, sizes, strides), shaped("tensor", "?" * sum(kept)), *others)


def _with_last(
    offsets: Sequence[object], sizes: Sequence[object], strides: Sequence[object], *last: object
) -> list[list[object]]:
    return [[*items[:-1], item] for items, item in zip((offsets, sizes, strides), last)]


def _copies(*templates: str) -> Iterator[str]:
    for rank, template in product(_deciding_ranks(special=0), templates):
        types = {"tensor": shaped("tensor", "?" * rank), "memref": shaped("memref", "?" * rank)}
        lines = [template, "linalg.copy ins(%t : {tensor}) outs(%s : {tensor}) -> {tensor}"]
        kinds = {"%s": "tensor", "%t": "tensor", "%m": "memref", "%k": "memref"}
        arguments = {name: types[kind] for name, kind in kinds.items() if f"{name} " in " ".join(lines)}
        yield _function(arguments, [line.format(**types) for line in lines])


class _Transfer(NamedTuple):
    dims: tuple[int | None, ...]
    """For each dimension of the vector, the container's; `None` is a broadcast."""
    in_bounds: bool = True
    masked: bool = False
    kind: str = "tensor"


def _transfers(writes: bool) -> Iterator[str]:
    for rank in _deciding_ranks(special=2):
        minor = tuple(range(rank))[-2:]
        variants = [_Transfer(minor), _Transfer(minor, kind="memref"), _Transfer(minor[::-1]), _Transfer(())]
        if rank:
            variants += [_Transfer(minor, in_bounds=False), _Transfer(minor, masked=True), _Transfer((0,))]
            variants += [_Transfer(minor[::-1], False, True), *([] if writes else [_Transfer((None, rank - 1))])]
        yield from (_transfer(rank, variant, writes) for variant in dict.fromkeys(variants))


def _transfer(rank: int, variant: _Transfer, writes: bool) -> str:
    """The op; a read and a write of the same chunk; and a read that starts two further in the last dimension."""
    dims, start, whole = variant.dims, _names("o", rank), shaped(variant.kind, "?" * rank)
    vector = shaped("vector", [2] * len(dims))
    results = ", ".join("0" if dim is None else f"d{dim}" for dim in dims)
    attributes = (
        f"{{permutation_map = affine_map<({', '.join(f'd{dim}' for dim in range(rank))}) -> ({results})>, "
        f"in_bounds = {_lists([str(variant.in_bounds).lower()] * len(dims))}}}"
    )
    rest = f"{', %mask' * variant.masked} {attributes}"

    def read(container: str, indices: Sequence[str]) -> str:
        return f"vector.transfer_read {container}{_lists(indices)}, %pad{rest} : {whole}, {vector}"

    def write(container: str) -> str:
        return f"vector.transfer_write %v, {container}{_lists(start)}{rest} : {vector}, {whole}"

    lines = [write("%t"), read("%u", start)] if writes else [read("%t", start)]
    if not writes and None not in dims:
        lines.append(write("%u"))
    if rank:
        lines += [f"%next = affine.apply affine_map<(o) -> (o + 2)>({start[-1]})", read("%t", [*start[:-1], "%next"])]
    arguments = {
        "%t": whole,
        "%u": whole,
        "%v": vector,
        "%mask": shaped("vector", [2] * len(dims), "i1"),
        "%pad": "i32",
    }
    return _function(arguments | dict.fromkeys(start, "index"), lines)


class Instances(NamedTuple):
    functions: Callable[[], Iterator[str]]
    """Each from its argument list on."""
    covered: str


_SLICES = "for all sizes, offsets and strides, at every rank and with every rank reduction"
_COPIES = "for all sizes, at every rank, on tensors and memrefs"
_TRANSFERS = (
    "for all container sizes, indices and masks, at every rank of the container, with vectors up to 2x2: "
    "plain, permuted, masked and out of bounds"
)
_MATERIALIZE = "bufferization.materialize_in_destination"

INSTANCES = {
    "tensor.extract_slice": Instances(partial(_slices, "tensor.extract_slice %t{slice} : {whole} to {piece}"), _SLICES),
    "tensor.insert_slice": Instances(
        partial(_slices, "tensor.insert_slice %piece into %t{slice} : {piece} into {whole}"), _SLICES
    ),
    "tensor.parallel_insert_slice": Instances(
        partial(
            _slices,
            "scf.forall (%thread) in (1) shared_outs(%out = %t) -> {whole} {{ scf.forall.in_parallel {{\n"
            "tensor.parallel_insert_slice %piece into %out{slice} : {piece} into {whole} }} }}",
        ),
        f"{_SLICES}, in a forall of one thread",
    ),
    "linalg.copy": Instances(
        partial(
            _copies,
            "linalg.copy ins(%s : {tensor}) outs(%t : {tensor}) -> {tensor}",
            "linalg.copy ins(%k : {memref}) outs(%m : {memref})",
        ),
        _COPIES,
    ),
    _MATERIALIZE: Instances(
        partial(
            _copies,
            _MATERIALIZE + " %s in %t : ({tensor}, {tensor}) -> {tensor}",
            _MATERIALIZE + " %s in restrict writable %m : ({tensor}, {memref}) -> ()",
            _MATERIALIZE + " %s in writable %m : ({tensor}, {memref}) -> ()",
        ),
        _COPIES,
    ),
    "vector.transfer_read": Instances(partial(_transfers, writes=False), f"{_TRANSFERS}, and broadcast"),
    "vector.transfer_write": Instances(partial(_transfers, writes=True), _TRANSFERS),
}


def instances_text(op_name: str) -> str:
    return "\n// -----\n".join(f"func.func @f{rest}" for rest in INSTANCES[op_name].functions())
