"""Takes one implementation of the subset interfaces, built in or a user's, through the contracts."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from sliceproof_ref.subsets import SubsetOp, register
from sliceproof_spec import ir

from ..results import Result
from . import extractions, queries, restrict
from .claims import Claim, Trial, counted, settle
from .probes import Instance


class Contract(NamedTuple):
    claims: Callable[[Instance, Any], Iterator[Claim]]
    method: str
    """The contract is for the models that have this method."""


CONTRACTS = {
    "subset.slice": Contract(queries.is_slice, "accessed_hyperrectangular_slice"),
    "subset.enclosed": Contract(queries.is_enclosed, "enclosing_slice"),
    "equivalent.ops": Contract(queries.equivalent_ops, "operates_on_equivalent_subset"),
    "equivalent.value": Contract(queries.equivalent_value, "is_equivalent_subset"),
    "equivalent.same": Contract(queries.same_value, "is_same_subset"),
    "disjoint.ops": Contract(queries.disjoint_ops, "operates_on_disjoint_subset"),
    "extraction.equivalent": Contract(extractions.equivalent, "build_subset_extraction"),
    "extraction.round_trip": Contract(extractions.round_trip, "build_subset_extraction"),
    "extraction.reads_back": Contract(extractions.reads_back, "build_subset_extraction"),
    "extraction.frame": Contract(extractions.frame, "build_subset_extraction"),
    "extraction.needed_values": Contract(extractions.needed_values, "build_subset_extraction"),
    "restrict.preserved": Contract(restrict.after_building, "build_subset_extraction"),
}
_OPTIONAL = ("accessed_hyperrectangular_slice", "enclosing_slice")


def labels_for(model: type[SubsetOp]) -> list[str]:
    """The default of an optional method says nothing new, so it has nothing to prove."""
    return [
        label
        for label, (_, method) in CONTRACTS.items()
        if hasattr(model, method) and not (method in _OPTIONAL and getattr(model, method) is getattr(SubsetOp, method))
    ]


def with_model(op_name: str, model: type[SubsetOp]) -> ir.Plugged:
    plugged = ir.Plugged()
    register(op_name, models=plugged.subset_models)(model)
    return plugged


class Subject:
    """The ops of one name in a source: all of them, or the first few of each function."""

    def __init__(
        self,
        op_name: str,
        source: ir.Source,
        covered: str,
        per_function: int | None = None,
        model: type[SubsetOp] | None = None,
    ) -> None:
        self._plugged = with_model(op_name, model) if model else ir.Plugged()
        self._op_name, self._source, self._covered, self._per_function = op_name, source, covered, per_function
        self._instances: dict[bool, list[Instance]] = {}

    def prove(self, label: str, trial: Trial) -> Result:
        # Building an extraction edits the IR, so those contracts share a copy of their own.
        edits = label.startswith("extraction.")
        if edits not in self._instances:
            modules = (ir.parse(chunk).plug(self._plugged) for chunk in self._source.chunks())
            self._instances[edits] = [Instance(f) for module in modules for f in _instances(module, self._op_name)]
        if not (instances := self._instances[edits]):
            raise ir.InputError(ir.Location(self._source.name), f"no function holds a {self._op_name}")
        claims = (claim for instance in instances for claim in self._claims(label, instance))
        return settle(claims, f"on {counted(len(instances), 'instance')}, {self._covered}", trial)

    def _claims(self, label: str, instance: Instance) -> Iterator[Claim]:
        for model in [model for model in instance.models if model.op.name == self._op_name][: self._per_function]:
            instance.probe(model)  # an op without a meaning must not pass by claiming nothing
            yield from CONTRACTS[label].claims(instance, model)


def _instances(module: ir.Module, op_name: str) -> list[ir.Op]:
    return [
        function
        for function in module.functions.values()
        if not function.attribute(ir.DEFINES) and any(op.name == op_name for op in function.walk())
    ]
