"""The three subset interfaces, and the registry that attaches a model of one to an op.

A query answers true only when that is proved. False may also mean "unknown".
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from sliceproof_spec import ir

from ..analysis.destinations import destinations
from .ranges import are_disjoint, are_equivalent, compare

Equivalence = Callable[[ir.Value, ir.Value], bool]
"""The caller's test of whether two containers count as the same one."""


class SubsetOp(ABC):
    """An op that touches only a subset of one container."""

    def __init__(self, op: ir.Op) -> None:
        self.op = op

    @property
    @abstractmethod
    def tensor_container(self) -> ir.Value:
        """The source of an extraction, the destination of an insertion."""

    def accessed_hyperrectangular_slice(self) -> ir.Slice | None:
        """The subset, if it is a slice. A model without one should override the methods below."""
        return None

    def enclosing_slice(self) -> ir.Slice | None:
        """A slice outside which the op touches nothing. It may be out of bounds."""
        return self.accessed_hyperrectangular_slice()

    def operates_on_equivalent_subset(self, other: "SubsetOp", equivalent: Equivalence) -> bool:
        """Whether both ops touch the same elements of equivalent containers."""
        slices = self.accessed_hyperrectangular_slice(), other.accessed_hyperrectangular_slice()
        return equivalent(self.tensor_container, other.tensor_container) and compare(are_equivalent, *slices)

    def operates_on_disjoint_subset(self, other: "SubsetOp", equivalent: Equivalence) -> bool:
        """Whether the ops touch no common element of equivalent containers. Of unrelated ones nothing is known."""
        related = equivalent(self.tensor_container, other.tensor_container)
        return related and compare(are_disjoint, self.enclosing_slice(), other.enclosing_slice())


class SubsetExtractionOp(SubsetOp):
    """An op whose one result is a subset of its source."""

    @property
    @abstractmethod
    def source_operand(self) -> ir.Use:
        """What it extracts from."""

    @property
    def result(self) -> ir.Value:
        return self.op.result

    @property
    def tensor_container(self) -> ir.Value:
        return self.source_operand.value


class SubsetInsertionOp(SubsetOp):
    """An op that overwrites a subset of its destination with its source.

    It must have UB unless the subset is in bounds and has the source's shape: elimination relies on that.
    """

    @property
    @abstractmethod
    def source_operand(self) -> ir.Use:
        """What it inserts."""

    @property
    def destination_operand(self) -> ir.Use:
        """What it inserts into; by default its only destination-style operand."""
        (destination,) = destinations(self.op)
        return destination

    @property
    def updated_destination(self) -> ir.Value | None:
        """The destination after the insertion; by default the op's result, if it has one."""
        return self.op.result if self.op.results else None

    @property
    def tensor_container(self) -> ir.Value:
        return self.destination_operand.value

    def is_equivalent_subset(self, candidate: ir.Value, equivalent: Equivalence) -> bool:
        """Whether the value could bufferize to the very view that this op writes."""
        extraction = subset_op(candidate.op) if candidate.op else None
        return isinstance(extraction, SubsetExtractionOp) and self.operates_on_equivalent_subset(extraction, equivalent)

    def is_same_subset(self, candidate: ir.Value) -> bool:
        """`is_equivalent_subset`, where a container is equivalent only to itself."""
        return self.is_equivalent_subset(candidate, operator.is_)

    @abstractmethod
    def subset_extraction_type(self) -> ir.ShapedType | None:
        """The type that `build_subset_extraction` would give, or `None` if it would give nothing. Changes no IR."""

    @abstractmethod
    def build_subset_extraction(self, before: ir.Op, located_at: ir.Op) -> ir.Value | None:
        """A tensor, new or existing, that is the subset before the insertion. New ops go in front of `before`."""

    @abstractmethod
    def values_needed_to_build_subset_extraction(self) -> list[ir.Value]:
        """What must be in scope at `before`."""


class FirstIntoSecond(SubsetInsertionOp):
    """An insertion of its first operand into its second."""

    @property
    def source_operand(self) -> ir.Use:
        return ir.Use(self.op, 0)

    @property
    def destination_operand(self) -> ir.Use:
        return ir.Use(self.op, 1)


Model = TypeVar("Model", bound=type[SubsetOp])

MODELS: dict[str, type[SubsetOp]] = {}
"""By op name. Those that a module carries come first."""


def register(*op_names: str, models: dict[str, type[SubsetOp]] = MODELS) -> Callable[[Model], Model]:
    """A class decorator that makes the class the model of these ops."""

    def attach(model: Model) -> Model:
        if issubclass(model, SubsetExtractionOp) == issubclass(model, SubsetInsertionOp):
            raise TypeError(f"{model.__name__} must be either a SubsetExtractionOp or a SubsetInsertionOp")
        models.update(dict.fromkeys(op_names, model))
        return model

    return attach


def subset_op(op: ir.Op) -> SubsetOp | None:
    """The op seen through its model, if it has one."""
    model = op.module.plugged.subset_models.get(op.name) or MODELS.get(op.name)
    return model(op) if model else None
