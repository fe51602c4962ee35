"""Where each tensor lies in its buffer, as a path of subsets and reshapes from a root."""

from collections.abc import Hashable, Iterator, Set
from dataclasses import dataclass, field

from sliceproof_spec import ir

from ..analysis import IndexForms, Linear
from ..subsets import Range, SubsetExtractionOp, SubsetInsertionOp, SubsetOp, ranges_of, subset_op
from .flow import Flow
from .interface import Relation


@dataclass(eq=False)
class Place:
    """Equal places are one object. Of two roots nothing is known, unless both are a buffer of their own."""

    example: ir.Value
    """The first value found to have this place, or to be inserted there."""
    parent: "Place | None" = None
    subset: SubsetOp | None = None
    """What part of the parent it is; `None` if it is all of it, reshaped."""
    ranges: list[Range] | None = None
    is_own_buffer: bool = False
    parts: dict[Hashable, list["Place"]] = field(default_factory=dict)

    def lineage(self) -> Iterator["Place"]:
        """This place, its parent, and so on."""
        place: Place | None = self
        while place:
            yield place
            place = place.parent

    def is_within(self, other: "Place") -> bool:
        return other in self.lineage()

    @property
    def root(self) -> "Place":
        *_, root = self.lineage()
        return root


class Places:
    """The places as if every operand were in place.

    A copy keeps each element at its index. So whatever is copied in the end, two values either share no buffer, or lie
    in it as their places say.
    """

    def __init__(self, flow: Flow, forms: IndexForms) -> None:
        self.flow = flow
        self.forms = forms
        # A loop's argument is taken to stay in the place of its init, until what the loop yields says otherwise.
        unsettled: set[ir.Value] = set()
        while moved := self._assign(unsettled):
            unsettled |= moved

    def of(self, value: ir.Value) -> Place:
        return self._places[value]

    def are_equivalent(self, first: ir.Value, second: ir.Value) -> bool:
        """The equivalence function that the subset interfaces are given."""
        return first in self._places and self._places[first] is self._places.get(second)

    def touched_by(self, use: ir.Use) -> Place:
        """The subset, if the operand is the container of a subset op; else all of the operand."""
        if use not in self._touched:
            subset, place = subset_op(use.op), self.of(use.value)
            if isinstance(subset, SubsetExtractionOp) and use == subset.source_operand:
                place = self._part(place, subset, subset.result)
            elif isinstance(subset, SubsetInsertionOp) and use == subset.destination_operand:
                place = self._part(place, subset, subset.source_operand.value)
            self._touched[use] = place
        return self._touched[use]

    def written_by(self, insertion: ir.Op) -> Place:
        subset = subset_op(insertion)
        assert isinstance(subset, SubsetInsertionOp)
        return self.touched_by(subset.destination_operand)

    def is_inserted_where_it_lies(self, use: ir.Use) -> bool:
        """Whether the operand is the source of an insertion, and has the very place that is written."""
        subset = subset_op(use.op)
        if not isinstance(subset, SubsetInsertionOp) or use != subset.source_operand:
            return False
        return subset.tensor_container in self._places and self.of(use.value) is self.written_by(use.op)

    def are_disjoint(self, first: Place, second: Place) -> bool:
        """Whether the paths from a common root part at subsets that share no element."""
        for one, other in zip(reversed([*first.lineage()]), reversed([*second.lineage()])):
            if one is not other:
                if one.subset is None or other.subset is None:
                    return False
                return one.subset.operates_on_disjoint_subset(other.subset, self.are_equivalent)
        return False

    def _assign(self, unsettled: Set[ir.Value]) -> set[ir.Value]:
        """Place every value, and return those that a later operand contradicts."""
        self._places: dict[ir.Value, Place] = {}
        self._touched: dict[ir.Use, Place] = {}
        self._roots: dict[ir.Value | ir.Use, Place] = {}
        for value in self.flow.values:
            offers = set() if value in unsettled else self._offers(value)
            self._places[value] = offers.pop() if len(offers) == 1 else self._root(value)
        settled = (value for value, place in self._places.items() if place is not self._roots.get(value))
        return {value for value in settled if len(self._offers(value)) > 1}

    def _offers(self, value: ir.Value) -> set[Place]:
        edges = self.flow.incoming[value]
        return {self._through(use, relation, value) for use, relation in edges if use.value in self._places}

    def _root(self, value: ir.Value) -> Place:
        if value not in self._roots:
            self._roots[value] = Place(value, is_own_buffer=not self.flow.incoming[value])
        return self._roots[value]

    def _through(self, use: ir.Use, relation: Relation, alias: ir.Value) -> Place:
        match relation:
            case Relation.EQUIVALENT:
                return self.of(use.value)
            case Relation.SUBSET:
                return self.touched_by(use)
            case Relation.RESHAPED:
                return self._reshaped(self.of(use.value), alias)
            case Relation.UNKNOWN:
                return self._root(alias)

    def _reshaped(self, source: Place, result: ir.Value) -> Place:
        whole = source.parent if source.parent and source.subset is None else source
        shape = static_shape(result)
        if shape is not None and shape == static_shape(whole.example):
            return whole
        return whole.parts.setdefault(result if shape is None else shape, [Place(result, whole)])[0]

    def _part(self, container: Place, subset: SubsetOp, piece: ir.Value) -> Place:
        slice = subset.accessed_hyperrectangular_slice()
        ranges, key = None, None
        if slice is not None:
            ranges = ranges_of(slice, self.forms)
            kept = slice.kept_dims(piece.shaped_type) if ir.is_tensor(piece.type) else None
            if kept == tuple(range(len(ranges))) and self._is_whole(ranges, container, subset.tensor_container):
                return container
            key = (tuple(each.offset for each in ranges), kept)
        elif isinstance(subset, SubsetInsertionOp) and subset.is_same_subset(subset.tensor_container):
            return container
        candidates = container.parts.setdefault(key, [])
        for part in candidates:
            if part.subset and subset.operates_on_equivalent_subset(part.subset, self.are_equivalent):
                return part
        candidates.append(Place(piece, container, subset, ranges))
        return candidates[-1]

    def _is_whole(self, ranges: list[Range], place: Place, container: ir.Value) -> bool:
        # The sizes may have been measured on the root, before a loop took it over.
        measured = [container] if place.parent or ir.is_unranked(place.example.type) else [container, place.example]
        shapes = map(self.forms.shape, measured)
        return any(ranges == [Range(Linear(0), size, Linear(1)) for size in shape] for shape in shapes)


class FinalPlaces(Places):
    """The places once the copies are known. Values with one place are then certain to be one view."""

    def __init__(self, flow: Flow, forms: IndexForms, copied: Set[ir.Use], detached: Set[ir.Value]) -> None:
        self._copied = copied
        self._detached = detached
        super().__init__(flow, forms)

    def _through(self, use: ir.Use, relation: Relation, alias: ir.Value) -> Place:
        # A reshape may have to copy for the sake of its layout.
        if alias in self._detached or relation in (Relation.RESHAPED, Relation.UNKNOWN):
            return self._root(alias)
        if use in self._copied:
            return self._roots.setdefault(use, Place(alias))
        return super()._through(use, relation, alias)


def static_shape(value: ir.Value) -> tuple[int | None, ...] | None:
    shape = value.type.shape if isinstance(value.type, ir.ShapedType) else None
    return None if shape is None or None in shape else shape
