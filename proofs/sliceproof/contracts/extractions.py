"""The claims about the extraction that a model builds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sliceproof_ref.subsets import SubsetInsertionOp
from sliceproof_spec import ir
from sliceproof_spec.interfaces import subsets as contracts
from sliceproof_spec.interfaces.access import Extraction, Insertion
from sliceproof_spec.smt.logic import Bool, all_of

from .claims import Claim
from .probes import Instance


class Built(NamedTuple):
    value: ir.Value | None
    new_ops: list[ir.Op]
    needed: list[ir.Value]
    """As the model listed them beforehand."""
    fault: Claim | None
    """Set if the IR is no longer valid, or the value does not have the type that the model announced."""


def build(model: SubsetInsertionOp) -> Built:
    op, announced = model.op, model.subset_extraction_type()
    before = op.block.parent if op.block.parent.name == "scf.forall.in_parallel" else op
    old_ops, needed = set(before.block.ops), model.values_needed_to_build_subset_extraction()
    value = model.build_subset_extraction(before, op)
    fault = None
    if (type := value.type if value else None) != announced:
        fault = f"the implementation announces the type {announced}, but builds {type}"
    try:
        ir.verify(op.module)
    except ir.InvalidIR as error:
        fault = f"the implementation builds invalid IR: {error.cause}"
    new_ops = [new for new in before.block.ops if new not in old_ops]
    return Built(value, new_ops, needed, Claim(f"{op.location}: {fault}", [], False) if fault else None)


_BUILT: WeakKeyDictionary[SubsetInsertionOp, Built] = WeakKeyDictionary()


def _build_once(model: SubsetInsertionOp) -> Built:
    """A second extraction may differ: a `restrict` can be given away only once."""
    if model not in _BUILT:
        _BUILT[model] = build(model)
    return _BUILT[model]


def _clause(
    failure: str, contract: Callable[[Insertion, Extraction], Bool], instance: Instance, model: SubsetInsertionOp
) -> Iterator[Claim]:
    insertion, container = instance.probe(model), model.tensor_container
    assert isinstance(insertion.access, Insertion)
    value, new_ops, _, fault = _build_once(model)
    if fault:
        yield fault
    elif value:
        found = [value.op] if value.op and value is not container else []
        built = instance.extraction(tuple(new_ops or found), container, value)
        holds = all_of(built.runs_on_undef, contract(insertion.access, built.access))
        yield instance.claim(f"{model.op.location}: {failure}", holds, [insertion])


equivalent = partial(_clause, "the extraction is not an equivalent subset", contracts.extraction_is_equivalent)
round_trip = partial(_clause, "inserting the extraction makes a change", contracts.inserting_back_changes_nothing)
reads_back = partial(_clause, "the extraction does not give what was inserted", contracts.extracting_gives_the_source)
frame = partial(_clause, "the op changes a cell outside the extraction", contracts.nothing_outside_changes)


def needed_values(instance: Instance, model: SubsetInsertionOp) -> Iterator[Claim]:
    value, new_ops, needed, fault = _build_once(model)
    if fault:
        yield fault
    elif value:
        about = f"{model.op.location}: the extraction uses more than the needed values {needed}"
        yield Claim(about, [], contracts.uses_only(needed, new_ops, value))
