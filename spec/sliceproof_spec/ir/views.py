"""Typed views of ops whose operands and attributes need decoding. They say nothing of meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise
from typing import ClassVar

import numpy as np
from iree.compiler._mlir_libs import _mlirDialectsLinalg

from .affine import AffineMap, inputs_of
from .attributes import UnknownWeights, decode, entries
from .graph import Block, Op, Value, once_if_frozen
from .types import DYNAMIC, ShapedType, Type, element_type, wrap_type

Extent = int | Value
"""A static number, or the SSA value that gives a dynamic one."""


def mixed(static: Sequence[int | None], dynamic: Sequence[Value]) -> tuple[Extent, ...]:
    """Fill the dynamic places of a static list from the operands."""
    values = iter(dynamic)
    return tuple(next(values) if number is None or number == DYNAMIC else number for number in static)


@dataclass(frozen=True)
class Slice:
    """Offsets, sizes and strides, one of each for every dimension of the container."""

    offsets: tuple[Extent, ...]
    sizes: tuple[Extent, ...]
    strides: tuple[Extent, ...]
    memory_strides: tuple[int | None, ...] = field(default=(), compare=False)
    """For a subview: the static strides that its result would have with no dimension dropped."""

    @classmethod
    def of(cls, op: Op) -> "Slice":
        """For extract_slice, insert_slice, parallel_insert_slice, subview and reinterpret_cast."""
        parts = zip(("offsets", "sizes", "strides"), op.operand_groups[-3:])
        offsets, sizes, strides = (mixed(op.attribute(f"static_{key}"), values) for key, values in parts)
        source = op.operands[0].type
        if op.name != "memref.subview" or not isinstance(source, ShapedType):
            return cls(offsets, sizes, strides)
        scaled = (a * b if a is not None and isinstance(b, int) else None for a, b in zip(source.strides, strides))
        return cls(offsets, sizes, strides, tuple(scaled))

    @property
    def values(self) -> list[Value]:
        return [item for item in (*self.offsets, *self.sizes, *self.strides) if isinstance(item, Value)]

    def kept_dims(self, piece: ShapedType) -> tuple[int, ...]:
        """The container's dimensions that a rank-reduced piece keeps.

        Where several unit dimensions could be the dropped one, each choice addresses the same elements, and a memref's
        strides tell which it is.
        """
        choices = [
            kept
            for kept in combinations(range(len(self.sizes)), len(piece.dims))
            if all(size == 1 for dim, size in enumerate(self.sizes) if dim not in kept)
            and all(size == 1 or self.sizes[dim] != 1 for dim, size in zip(kept, piece.dims))
        ]
        if self.memory_strides:
            choices.sort(key=lambda kept: tuple(self.memory_strides[dim] for dim in kept) != piece.strides)
        return choices[0]


@dataclass(frozen=True)
class Structured:
    """A linalg op in its generic form. `maps` and the payload's arguments are for the inputs, then the inits."""

    inputs: list[Value]
    inits: list[Value]
    maps: tuple[AffineMap, ...]
    reduction_dims: frozenset[int]
    payload: Block

    @staticmethod
    @once_if_frozen
    def of(op: Op) -> "Structured | None":
        if not op.name.startswith("linalg.") or not op.blocks:
            return None
        raw_maps = _mlirDialectsLinalg.get_indexing_maps(op.raw)
        if raw_maps is None:
            return None
        maps: tuple[AffineMap, ...] = decode(raw_maps)
        operands = op.operands
        input_count = len(operands) - len(op.body.terminator.operands)
        if op.name == "linalg.generic":
            reductions = {dim for dim, kind in enumerate(op.attribute("iterator_types")) if "reduction" in kind}
        elif op.name == "linalg.elementwise":
            reductions = set()
        else:
            # The bindings hide a named op's iterator types. It reduces over the loops that its outputs omit.
            written = {dim for map in maps[input_count:] for result in map.results for dim in inputs_of(result)}
            reductions = set(range(maps[0].input_count)) - written
        return Structured(operands[:input_count], operands[input_count:], maps, frozenset(reductions), op.body)

    @property
    def loop_count(self) -> int:
        return self.maps[0].input_count


@dataclass(frozen=True)
class For:
    """An `scf.for`. Its inits, the values that its body carries, its yields and its results correspond in order."""

    lower: Value
    upper: Value
    step: Value
    is_unsigned: bool
    inits: list[Value]
    counter: Value
    carried: list[Value]

    FIRST_INIT: ClassVar[int] = 3
    """The operand number of the first init."""

    @classmethod
    def of(cls, op: Op) -> "For":
        lower, upper, step, *inits = op.operands
        counter, *carried = op.body.arguments
        return cls(lower, upper, step, bool(op.attribute("unsignedCmp")), inits, counter, carried)

    @property
    def bounds(self) -> tuple[Value, Value, Value]:
        return self.lower, self.upper, self.step


@dataclass(frozen=True)
class Forall:
    """A parallel loop. The body's arguments are the induction variables, then the shared outputs.

    An `affine.parallel` has no `lower` or `upper`, but `bound_maps`.
    """

    lower: tuple[Extent, ...]
    upper: tuple[Extent, ...]
    steps: tuple[Extent, ...]
    outputs: list[Value]
    body: Block

    @classmethod
    def of(cls, op: Op) -> "Forall":
        if op.name == "affine.parallel":
            return cls((), (), op.attribute("steps"), [], op.body)
        *bounds, outputs = op.operand_groups
        if op.name == "scf.parallel":
            return cls(tuple(bounds[0]), tuple(bounds[1]), tuple(bounds[2]), [], op.body)
        keys = ("staticLowerBound", "staticUpperBound", "staticStep")
        lower, upper, steps = (mixed(op.attribute(key), values) for key, values in zip(keys, bounds))
        return cls(lower, upper, steps, outputs, op.body)

    @property
    def shared(self) -> list[Value]:
        return self.body.arguments[len(self.steps) :]

    @property
    def insertions(self) -> list[Op]:
        """The ops of the `in_parallel` terminator."""
        end = self.body.terminator
        return [op for block in end.blocks for op in block.ops] if end.name == "scf.forall.in_parallel" else []


def bound_maps(op: Op) -> list[list[tuple[AffineMap, list[Value]]]]:
    """For an `affine.parallel`: each dimension's lower map with its operands, and then each one's upper map."""
    sides, operands = [], op.operands
    for side in ("lower", "upper"):
        map: AffineMap = op.attribute(f"{side}BoundsMap")
        own, operands = operands[: map.input_count], operands[map.input_count :]
        ends = pairwise(accumulate(op.attribute(f"{side}BoundsGroups").tolist(), initial=0))
        sides.append([(AffineMap(map.input_count, map.results[first:end]), own) for first, end in ends])
    return sides


def padding(op: Op) -> tuple[tuple[Extent, ...], tuple[Extent, ...]]:
    """The low and high padding of a `tensor.pad`."""
    _, low, high = op.operand_groups
    return mixed(op.attribute("static_low"), low), mixed(op.attribute("static_high"), high)


def expanded_shape(op: Op) -> tuple[Extent, ...]:
    """The `output_shape` of an `expand_shape`."""
    return mixed(op.attribute("static_output_shape"), op.operands[1:])


@dataclass(frozen=True)
class Packing:
    """A `linalg.pack` or `linalg.unpack`."""

    source: Value
    dest: Value
    padding: Value | None
    inner_dims: tuple[int, ...]
    tiles: tuple[Extent, ...]
    outer_order: tuple[int, ...]
    """For each outer dimension of the packed tensor, the plain tensor's dimension."""

    @classmethod
    def of(cls, op: Op) -> "Packing":
        source, dest, *tiles = op.operands
        packs = op.name == "linalg.pack"
        pad = tiles.pop(0) if packs and op.operand_groups[2] else None
        rank = len((source if packs else dest).shaped_type.dims)
        order = op.attribute("outer_dims_perm") or tuple(range(rank))
        sizes = mixed(op.attribute("static_inner_tiles"), tiles)
        return cls(source, dest, pad, op.attribute("inner_dims_pos"), sizes, order)


def flags(op: Op, name: str) -> frozenset[str]:
    """The members of a flag attribute such as `overflowFlags` or `fastmath`.

    MLIR lowers a `vector.contract` that rounds in several orders, fused or not. So it has those flags unwritten.
    """
    if name == "fastmath" and op.name == "vector.contract" and element_type(op.result.type).kind == "float":
        rounds = op.attribute("kind") in ("#vector.kind<add>", "#vector.kind<mul>")
        return frozenset(("contract", "reassoc") if rounds else ())
    text: str = op.attribute(name, "<none>")
    return frozenset(flag.strip() for flag in text.partition("<")[2].removesuffix(">").split(",")) - {"none"}


def alignment(op: Op) -> int:
    """The bytes that an allocation, a global, a load or a store states; 1 if it states none."""
    return int(op.attribute("alignment") or 1)


def is_disjoint(op: Op) -> bool:
    """For `affine.linearize_index`. The flag is a property that is no attribute."""
    return op.properties_text.startswith("<{disjoint,")


def predicate(op: Op) -> str:
    """The predicate of `arith.cmpi`, `arith.cmpf` or `index.cmp`, as it is spelled in MLIR."""
    if op.name == "index.cmp":
        return str(op.attribute("pred")).split()[-1].removesuffix(">")
    names = {
        "arith.cmpi": "eq ne slt sle sgt sge ult ule ugt uge",
        "arith.cmpf": "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
    }
    return names[op.name].split()[int(op.attribute("predicate"))]


def constant_integer(extent: Extent) -> int | None:
    """The number, if it is static or the result of an integer constant."""
    if isinstance(extent, int):
        return extent
    if extent.op is None or extent.op.name not in ("arith.constant", "index.constant"):
        return None
    number = extent.op.attribute("value")
    return number if isinstance(number, int) else None


def is_masking(op: Op) -> bool:
    """Whether an integer op can fix bits of its result whatever one operand is, as a mask or a product with 0 can."""
    kind = op.name.partition(".")[2].rstrip("i")
    makers = (operand.op for operand in op.operands if operand.op and operand.op.name.endswith(".constant"))
    values = (maker.attribute("value") for maker in makers)
    if kind == "mul":
        return any(not isinstance(value, str | UnknownWeights) and not np.all(value) for value in values)
    return kind in ("and", "or", "shl", "shru")


def function_type(function: Op) -> tuple[list[Type], list[Type]]:
    """The types of the arguments and of the results."""
    raw = function.raw.attributes["function_type"].value
    return [wrap_type(type) for type in raw.inputs], [wrap_type(type) for type in raw.results]


def is_writable_argument(argument: Value) -> bool:
    """Whether a function may overwrite this tensor argument once it is a buffer."""
    return bool(argument_attributes(argument.block.parent, argument.number).get("bufferization.writable", True))


def is_noalias(argument: Value) -> bool:
    """Whether the function is promised that nothing else reaches this memref, if it is written."""
    return "llvm.noalias" in argument_attributes(argument.block.parent, argument.number)


def argument_attributes(function: Op, number: int) -> dict[str, object]:
    attributes = function.attribute("arg_attrs")
    return dict(attributes[number]) if attributes else {}


def argument_attribute_texts(function: Op, key: str = "arg_attrs") -> list[dict[str, str]]:
    dictionaries, identified = function.raw.attributes.get(key) or (), function.module.resources.identified
    return [{name: identified(str(raw)) for name, raw in entries(dictionary).items()} for dictionary in dictionaries]
