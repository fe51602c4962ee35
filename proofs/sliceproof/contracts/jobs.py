"""Every built-in contract, in groups that can run in any process."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby
from typing import TypeAlias

from sliceproof_ref.subsets import MODELS
from sliceproof_spec import ir
from sliceproof_spec.interfaces.subsets import are_interleaved, are_tight

from ..options import Options
from ..results import Result, Verdict
from ..workers.jobs import Plan, Subject, Task
from . import bufferizable, decisions, hints, known_unsound, models, monotonicity, restrict
from .claims import FILE, Claim, Trial, judge, settle
from .instances import INSTANCES, instances_text

Prove: TypeAlias = Callable[[Trial], Result]

_ALL_FORMS = "for all linear forms as offsets, sizes and strides, at every rank"
_ALL_CONSTANTS = "for all constant sizes, strides and distances, in any one dimension"
_UNIFORM = "the interface's Python code, which is run at the lowest ranks, treats further dimensions alike"
_DECISIONS: dict[str, tuple[Callable[[decisions.Code], Iterator[Claim]], str]] = {
    "disjoint.slices": (decisions.disjointness_claims, _ALL_FORMS),
    "equivalent.slices": (decisions.equivalence_claims, _ALL_FORMS),
    "disjoint.finds_tight": (partial(decisions.finding_claims, "lies_below", are_tight), _ALL_CONSTANTS),
    "disjoint.finds_interleaved": (
        partial(decisions.finding_claims, "differ_in_residue", are_interleaved),
        _ALL_CONSTANTS,
    ),
}


def contracts() -> dict[str, Prove]:
    """By the names of their results."""
    labelled = ((label, name) for name, model in MODELS.items() for label in models.labels_for(model))
    return {
        **{f"{label}: ranges": partial(_decision, label) for label in _DECISIONS},
        "lemmas: solver hints": _hints,
        "disjoint.upstream_test_is_unsound: ranges": known_unsound.refute_disjointness,
        **{f"{label}: {name}": partial(_model, label, name) for label, name in labelled},
        "restrict.preserved: --eliminate-empty-tensors": _elimination,
        "restrict.left_on_anchor_is_unsound: bufferization.materialize_in_destination": known_unsound.refute_restrict,
        **{f"bufferizable: {name}": partial(bufferizable.prove_model, name) for name in bufferizable.op_names()},
        **{f"monotone.definedness: {name}": partial(_monotone, name) for name in monotonicity.op_names()},
    }


@dataclass(frozen=True)
class ContractGroup:
    contracts: dict[str, Prove]
    options: Options

    def plan(self) -> Plan[Result]:
        runs = (partial(judge, name, self.options, prove) for name, prove in self.contracts.items())
        return Plan(list(map(Task.simple, self.subjects(), runs)))

    def subjects(self) -> Sequence[Subject]:
        return [Subject(FILE, name) for name in self.contracts]


def contract_groups(options: Options) -> list[ContractGroup]:
    """The contracts of one op share work, so they go to one worker."""
    groups = groupby(contracts().items(), key=lambda contract: contract[0].partition(": ")[2])
    return [ContractGroup(dict(group), options) for _, group in groups]


def _decision(label: str, trial: Trial) -> Result:
    claims, covered = _DECISIONS[label]
    return _at_every_rank(settle(claims(decisions.load_ranges()), covered, trial))


def _at_every_rank(result: Result, *assumptions: str) -> Result:
    is_proved = result.verdict is Verdict.PROVED
    return replace(result, ranks="all", assumptions=[*result.assumptions, *assumptions]) if is_proved else result


def _hints(trial: Trial) -> Result:
    return settle(hints.hint_claims(), "for all integers", trial)


def _model(label: str, name: str, trial: Trial) -> Result:
    return _at_every_rank(_subject(name).prove(label, trial), _UNIFORM)


@lru_cache(maxsize=1)
def _subject(name: str) -> models.Subject:
    """The jobs of one op are neighbours, and share the work of running its instances."""
    if name not in INSTANCES:
        raise ir.InputError(
            ir.Location("instances.py"), f"{name} implements the interface, but has no instances to prove it on"
        )
    source = ir.Source(instances_text(name), f"<instances of {name}>")
    return models.Subject(name, source, INSTANCES[name].covered, per_function=1)


def _elimination(trial: Trial) -> Result:
    covered = "on two empties that meet in an scf.if or a select, or have an anchor each, for all sizes at ranks 0 to 4"
    return settle(restrict.after_elimination(), covered, trial)


def _monotone(name: str, trial: Trial) -> Result:
    return monotonicity.prove_monotone(name, monotonicity.instances().get(name, []), trial)
