"""Typed views of `vector` ops."""

from collections.abc import Sequence
from dataclasses import dataclass

from .affine import AffineInput, AffineMap
from .graph import Op, Value
from .types import I1, Number, ShapedType, element_type, is_scalable, vector_type
from .views import Extent, Slice, mixed


@dataclass(frozen=True)
class Transfer:
    """A `vector.transfer_read` or `transfer_write`."""

    op: Op
    container: Value
    vector: Value
    """What is read, or written."""
    indices: tuple[Value, ...]
    dims: tuple[int | None, ...]
    """For each dimension of the vector, the container's dimension that it runs along; `None` is a broadcast."""
    in_bounds: tuple[bool, ...]
    """For each dimension of the vector."""
    mask: Value | None
    """It has the `moving_dims`, or one lane if there are none."""
    padding: Value | None

    @classmethod
    def of(cls, op: Op) -> "Transfer | None":
        """One of fixed size, which therefore has `sizes` and a `slice`."""
        view = cls.of_any_size(op)
        return None if view is None or is_scalable(view.vector.type) else view

    @classmethod
    def of_any_size(cls, op: Op) -> "Transfer | None":
        """`None` for any other op, and for a container of vectors."""
        padding = None
        if op.name == "vector.transfer_read":
            vector, ((container,), indices, (padding,), masks) = op.result, op.operand_groups
        elif op.name == "vector.transfer_write":
            (vector,), (container,), indices, masks = op.operand_groups
        else:
            return None
        shaped = isinstance(vector.type, ShapedType) and isinstance(container.type, ShapedType)
        if not shaped or element_type(vector.type) != element_type(container.type):
            return None
        results = op.attribute("permutation_map").results
        dims = tuple(result.position if isinstance(result, AffineInput) else None for result in results)
        mask = next(iter(masks), None)
        return cls(op, container, vector, tuple(indices), dims, op.attribute("in_bounds"), mask, padding)

    @property
    def moving_dims(self) -> tuple[int, ...]:
        """The container's dimensions that the vector runs along, in the container's order."""
        return tuple(sorted(dim for dim in self.dims if dim is not None))

    def extents(self, lanes: Sequence[Number]) -> tuple[Number | int, ...]:
        """How far a vector of this shape extends along each dimension of the container, masked or not."""
        lengths = dict(zip(self.dims, lanes))
        return tuple(lengths.get(dim, 1) for dim in range(len(self.indices)))

    @property
    def sizes(self) -> tuple[int, ...]:
        assert not is_scalable(self.vector.type)
        return self.extents(self.vector.shaped_type.sizes_at(1))

    @property
    def slice(self) -> Slice:
        return Slice(self.indices, self.sizes, (1,) * len(self.indices))

    @property
    def clipped_dims(self) -> tuple[int, ...]:
        """The container's dimensions along which the vector may run past the end."""
        return tuple(dim for dim, fits in zip(self.dims, self.in_bounds) if dim is not None and not fits)


def vector_position(op: Op) -> tuple[Extent, ...]:
    """The position of a `vector.extract` or `vector.insert`."""
    return mixed(op.attribute("static_position"), op.operands[1 if op.name == "vector.extract" else 2 :])


def combining_kind(op: Op) -> str:
    """The kind of a vector op that combines, such as `add` or `maxnumf`."""
    return str(op.attribute("kind")).partition("<")[2].removesuffix(">")


@dataclass(frozen=True)
class Masking:
    """The `vector.mask` around an op."""

    mask: Value
    passthru: Value | None

    @classmethod
    def of(cls, op: Op) -> "Masking | None":
        if (outer := op.parent) is None or outer.name != "vector.mask":
            return None
        mask, *passthru = outer.operands
        return cls(mask, next(iter(passthru), None))


@dataclass(frozen=True)
class VectorNest:
    """The loops of a `vector.contract` or `multi_reduction`. A mask has a lane for each of their points."""

    inputs: tuple[Value, ...]
    accumulator: Value
    maps: tuple[AffineMap, ...]
    """For each input, and then for the accumulator."""
    points: ShapedType
    """The type of such a mask."""
    reduction_dims: frozenset[int]

    @classmethod
    def of(cls, op: Op) -> "VectorNest | None":
        """`None` unless the reduced loops are just those that the accumulator lacks."""
        *inputs, accumulator = op.operands
        if op.name == "vector.contract":
            maps = op.attribute("indexing_maps")
            reduced = {dim for dim, kind in enumerate(op.attribute("iterator_types")) if "reduction" in kind}
        else:
            reduced = set(op.attribute("reduction_dims"))
            loops = tuple(map(AffineInput, range(len(inputs[0].shaped_type.dims))))
            kept = tuple(loop for loop in loops if loop.position not in reduced)
            maps = AffineMap(len(loops), loops), AffineMap(len(loops), kept)
        sizes = {
            loop: (least, size is None)
            for type, each in zip((input.shaped_type for input in inputs), maps)
            for loop, least, size in zip(each.results, type.sizes_at(1), type.dims)
        }
        loops = tuple(map(AffineInput, range(maps[0].input_count)))
        if set(loops) != sizes.keys() or {x.position for x in loops if x not in maps[-1].results} != reduced:
            return None
        points = vector_type([sizes[loop] for loop in loops], I1)
        return cls(tuple(inputs), accumulator, maps, points, frozenset(reduced))
