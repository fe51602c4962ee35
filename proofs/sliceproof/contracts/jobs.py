"""Every built-in contract, as a job that can run in any process."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from sliceproof_ref.subsets import MODELS
from sliceproof_spec import ir
from sliceproof_spec.interfaces.subsets import are_interleaved, are_tight

from ..options import Options
from ..results import Result
from . import bufferizable, decisions, hints, known_unsound, models, monotonicity, restrict
from .claims import Claim, judge, settle
from .instances import INSTANCES, instances_text

Job: TypeAlias = Callable[[Options], Result]

_ALL_FORMS = "for all linear forms as offsets, sizes and strides, at ranks 0 to 4"
_ALL_CONSTANTS = "for all constant sizes, strides and distances, in any one dimension"
_DECISIONS: dict[str, tuple[Callable[[decisions.Code], Iterator[Claim]], str]] = {
    "disjoint.slices": (decisions.disjointness_claims, _ALL_FORMS),
    "equivalent.slices": (decisions.equivalence_claims, _ALL_FORMS),
    "disjoint.finds_tight": (partial(decisions.finding_claims, "lies_below", are_tight), _ALL_CONSTANTS),
    "disjoint.finds_interleaved": (
        partial(decisions.finding_claims, "differ_in_residue", are_interleaved),
        _ALL_CONSTANTS,
    ),
}


def contract_jobs() -> list[Job]:
    """Independent and picklable. Each gives one result."""
    return [
        *(partial(_decision, label) for label in _DECISIONS),
        _hints,
        _upstream_disjointness,
        *(partial(_model, label, name) for name, model in MODELS.items() for label in models.labels_for(model)),
        _elimination,
        _restrict_left_on_anchor,
        *(partial(_bufferizable, "bufferizable", name) for name in bufferizable.op_names()),
        *(partial(_monotone, name) for name in monotonicity.op_names()),
    ]


def _decision(label: str, options: Options) -> Result:
    claims, covered = _DECISIONS[label]
    return judge(f"{label}: ranges", options, lambda trial: settle(claims(decisions.load_ranges()), covered, trial))


def _hints(options: Options) -> Result:
    return judge("lemmas: solver hints", options, partial(settle, hints.hint_claims(), "for all integers"))


def _upstream_disjointness(options: Options) -> Result:
    return judge("disjoint.upstream_test_is_unsound: ranges", options, known_unsound.refute_disjointness)


def _model(label: str, name: str, options: Options) -> Result:
    return judge(f"{label}: {name}", options, lambda trial: _subject(name).prove(label, trial))


@lru_cache(maxsize=1)
def _subject(name: str) -> models.Subject:
    """The jobs of one op are neighbours, and share the work of running its instances."""
    if name not in INSTANCES:
        raise ir.InputError(ir.Location("instances.py"), f"{name} has a model, but no instances to prove it on")
    source = ir.Source(instances_text(name), f"<instances of {name}>")
    return models.Subject(name, source, INSTANCES[name].covered, per_function=1)


def _elimination(options: Options) -> Result:
    covered = "on two empties that meet in an scf.if or a select, or have an anchor each, for all sizes at ranks 0 to 4"
    name = "restrict.preserved: --eliminate-empty-tensors"
    return judge(name, options, lambda trial: settle(restrict.after_elimination(), covered, trial))


def _restrict_left_on_anchor(options: Options) -> Result:
    name = "restrict.left_on_anchor_is_unsound: bufferization.materialize_in_destination"
    return judge(name, options, known_unsound.refute_restrict)


def _bufferizable(family: str, name: str, options: Options) -> Result:
    return judge(f"{family}: {name}", options, partial(bufferizable.prove_model, name))


def _monotone(name: str, options: Options) -> Result:
    prove = partial(monotonicity.prove_monotone, name, monotonicity.instances().get(name, []))
    return judge(f"monotone.definedness: {name}", options, prove)
