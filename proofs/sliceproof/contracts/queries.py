"""The claims that a model makes by answering the interfaces' queries."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import z3

from sliceproof_ref.subsets import Equivalence, SubsetExtractionOp, SubsetInsertionOp, SubsetOp, subset_op
from sliceproof_spec import ir
from sliceproof_spec.interfaces import subsets as contracts
from sliceproof_spec.interfaces.access import Access
from sliceproof_spec.smt.logic import Bool, all_equal, all_of

from .claims import Claim
from .paths import Path, explore
from .probes import Instance


def is_slice(instance: Instance, model: SubsetOp) -> Iterator[Claim]:
    if slice := model.accessed_hyperrectangular_slice():
        probe, strided = instance.probe(model), instance.strided(slice, model.tensor_container)
        holds = strided is not None and contracts.is_slice(probe.access, strided)
        yield instance.claim(f"{model.op.location}: the op's subset is not the slice that it reports", holds, [probe])


def is_enclosed(instance: Instance, model: SubsetOp) -> Iterator[Claim]:
    if slice := model.enclosing_slice():
        probe, strided = instance.probe(model), instance.strided(slice, model.tensor_container)
        holds = strided is not None and contracts.is_enclosed(probe.access, strided)
        yield instance.claim(f"{model.op.location}: the op reaches outside the enclosing slice", holds, [probe])


Equated: TypeAlias = frozenset[frozenset[ir.Value]]
"""The pairs of values that an equivalence has called one container."""


def _when_true(query: Callable[[Equivalence], bool]) -> list[Equated]:
    """Each way in which the query can say true. A sound equivalence may always say false, so that teaches nothing."""

    def ask(path: Path) -> Equated | None:
        equated = set()

        def equivalent(first: ir.Value, second: ir.Value) -> bool:
            if answer := path.branch(z3.Bool(f"answer {len(path.conditions)}")):
                equated.add(frozenset((first, second)))
            return answer

        return frozenset(equated) if query(equivalent) else None

    return [equated for _, equated in explore(ask) if equated is not None]


def _are_one_container(equated: Equated, first: ir.Value, second: ir.Value) -> bool:
    return second in ir.closure([first], lambda value: (other for pair in equated if value in pair for other in pair))


def _shapes_agree(instance: Instance, equated: Equated) -> Bool:
    return all_of(*(all_equal(*map(instance.shape, pair)) for pair in equated if len(pair) == 2))


def _pair_claims(
    relation: str, contract: Callable[[Access, Access, Bool], Bool], instance: Instance, model: SubsetOp
) -> Iterator[Claim]:
    ask = operator.attrgetter(f"operates_on_{relation}_subset")
    for other in [other for other in instance.models if other is not model] or [model]:
        # The other op's model is asked too, as it relies on what ours tells it.
        for equated in dict.fromkeys(_when_true(partial(ask(model), other)) + _when_true(partial(ask(other), model))):
            ours, theirs = instance.probe(model), instance.probe(other)
            same = _are_one_container(equated, model.tensor_container, other.tensor_container)
            about = f"{model.op.location}: this op and the one at {other.op.location} are wrongly called {relation}"
            holds = contract(ours.access, theirs.access, same)
            yield instance.claim(about, holds, [ours, theirs], _shapes_agree(instance, equated))


equivalent_ops = partial(_pair_claims, "equivalent", contracts.are_equivalent)
disjoint_ops = partial(_pair_claims, "disjoint", contracts.are_disjoint)


def equivalent_value(instance: Instance, model: SubsetInsertionOp) -> Iterator[Claim]:
    for candidate in _candidates(instance, model):
        for equated in _when_true(partial(model.is_equivalent_subset, candidate)):
            yield _value_claim(instance, model, candidate, equated)


def same_value(instance: Instance, model: SubsetInsertionOp) -> Iterator[Claim]:
    for candidate in _candidates(instance, model):
        said = model.is_same_subset(candidate)
        if said != model.is_equivalent_subset(candidate, operator.is_):
            yield Claim(f"{model.op.location}: is_same_subset({candidate.name}) is not the case of identity", [], False)
        elif said:
            yield _value_claim(instance, model, candidate, frozenset())


def _candidates(instance: Instance, model: SubsetInsertionOp) -> list[ir.Value]:
    body = instance.function.body
    values = (model.tensor_container, *body.arguments, *(result for op in body.ops for result in op.results))
    return [value for value in dict.fromkeys(values) if isinstance(value.type, ir.ShapedType)]


def _value_claim(instance: Instance, model: SubsetInsertionOp, candidate: ir.Value, equated: Equated) -> Claim:
    origins: list[tuple[tuple[ir.Op, ...], ir.Value]] = [((), candidate)]
    if candidate.op and isinstance(producer := subset_op(candidate.op), SubsetExtractionOp):
        origins.append(((candidate.op,), producer.tensor_container))
    insertion = instance.probe(model)
    readings = [
        instance.extraction(ops, container, candidate)
        for ops, container in origins
        if _are_one_container(equated, container, model.tensor_container)
    ]
    holds = contracts.is_view_of_subset(insertion.access, [reading.access for reading in readings])
    about = f"{model.op.location}: {candidate.name} is wrongly called the subset that the op writes"
    return instance.claim(about, holds, [insertion, *readings], _shapes_agree(instance, equated))
