"""Runs both programs on a witness, and finds a difference that rests on nothing that we do not know."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sliceproof_ref.interpreter import MAX_STEPS, Budget, Effect, Execution, Interference, execute
from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import has_unknown_meaning, unread_on
from sliceproof_spec.refinement.boundary import may_pass
from sliceproof_spec.refinement.statement import Pair

from .blame import Log
from .differences import Difference, differences, effect_key
from .looseness import excuse
from .oracle import UnknownOps, all_refine
from .producers import breaks_precondition, keep_their_promises, without_producers
from .vscales import REAL_VSCALES
from .witness import Witness

_UNCONFIRMED = "the interpreter does not confirm the solver's answer"


class NotReplayed(Exception):
    def __init__(
        self, why: str, needs_meaning: bool = False, is_refused: bool = False, source: Execution | None = None
    ) -> None:
        super().__init__(why)
        self.needs_meaning = needs_meaning
        """Whether only the meaning of an op or an attribute could settle it."""
        self.is_refused = is_refused
        """Whether the interpreter did not get to the end of both runs."""
        self.source = source
        """Its run, if all that is amiss is that the target's does not differ."""


@dataclass(frozen=True)
class Replay:
    witness: Witness
    source: Execution
    target: Execution
    unknown: UnknownOps
    interference: Mapping[int, Interference]
    difference: Difference
    logs: tuple[Log, Log]


def replay(pair: Pair, witness: Witness, steps: int | Budget = MAX_STEPS, is_logged: bool = True) -> Replay:
    """Raises `NotReplayed` if there is no such difference. A number of steps is for each run, and a budget for all.

    Only a replay that `is_logged` can tell where a wrong value first appears.
    """
    if witness.vscale not in REAL_VSCALES:
        raise NotReplayed(f"it may fail at a vscale of {witness.vscale}, which is not a power of two up to 16")
    run = partial(_Runs, pair, witness, steps, is_logged)
    runs = run()
    doubt = _doubt_about(witness)
    if unmatched := _unmatched(runs.source.effects, runs.target.effects, bool(runs.target.fault)):
        op, what = next(iter(unmatched.values()))
        doubt = needs_meaning_of(op, f"the target {what}")
        runs = run(blanked=unmatched.keys())
    if (bounded := _maybe_bounded(runs.whole[0].effects)) and runs.differences():
        doubt = doubt or needs_meaning_of(next(iter(bounded.values())), "its properties may bound what it returns")
        runs = run(blanked=unmatched.keys() | bounded.keys())
    why = _UNCONFIRMED
    for difference in runs.differences():
        if not (why := excuse(difference, runs.source, runs.target, pair.reassociate) or ""):
            require_no_unread_promise(pair.source)
            return Replay(witness, *runs.whole, runs.unknown, runs.interference, difference, runs.logs)
    raise doubt or NotReplayed(why, source=runs.source)


class _Runs:
    """The unknown ops of the `blanked` keys answer `undef`, and are left out of the comparison."""

    def __init__(
        self, pair: Pair, witness: Witness, steps: int | Budget, is_logged: bool, blanked: Collection[Hashable] = ()
    ) -> None:
        self._pair, self._blanked = pair, blanked
        self.logs, self.unknown = (Log(), Log()), UnknownOps(blanked, witness.vscale)
        # A turn means nothing once the effects are out of step.
        self.interference = {} if blanked else witness.interference
        try:
            source, target = (
                execute(
                    function,
                    witness.inputs(function),
                    globals=witness.globals,
                    oracle=self.unknown.oracle(witness.answers(side)),
                    observe=self.logs[side] if is_logged else None,
                    interference=self.interference,
                    steps=steps,
                    is_rule=pair.is_rule,
                    vscale=witness.vscale,
                )
                for side, function in enumerate((pair.source, pair.target))
            )
        except ir.LocatedError as error:
            raise NotReplayed(str(error), is_refused=True) from None
        if pair.is_rule:
            if breaks_precondition(source) or not keep_their_promises(self.unknown.calls):
                raise NotReplayed(_UNCONFIRMED)
            source, target = without_producers(source), without_producers(target)
        self.whole = source, target
        self.source, self.target = (
            replace(run, effects=[each for each in run.effects if effect_key(each) not in blanked])
            for run in self.whole
        )

    def differences(self) -> list[Difference]:
        if self.source.fault or self.source.overflows or not self.unknown.is_monotone:
            return []
        found = differences(self._pair, self.source, self.target)
        return [each for each in found if not self._blanked or self._is_independent(each)]

    def _is_independent(self, difference: Difference) -> bool:
        """Of whatever the blanked ops do. What they answer spreads as `undef`, but sizes and globals do not."""
        olds, news = ([each for each in run.effects if effect_key(each) in self._blanked] for run in self.whole)
        types = (result.type for each in (*olds, *news) for result in each.op.results)
        is_sized = not any(isinstance(type, ir.ShapedType) and None in type.dims for type in types)
        if not is_sized or any(each.globals for each in (*olds, *news)):
            return False
        before, after = (Counter(map(effect_key, run.effects)) for run in (self.source, self.target))
        if before == after:
            return difference.numbers is not None or difference.is_of_turns
        # An effect that only one run has may be what a blanked op of the other means.
        return difference.is_of_turns and bool((before - after and not news) or (after - before and not olds))


def _unmatched(olds: Sequence[Effect], news: Sequence[Effect], is_cut: bool) -> dict[Hashable, tuple[ir.Op, str]]:
    """The ops of unknown meaning that the target adds, drops, changes or moves, by key. They may well be pure.

    If the target's run `is_cut` by UB, it is matched as far as it goes.
    """
    unknown = {effect_key(each): each.op for each in (*news, *olds) if has_unknown_meaning(each.op)}
    before, after = ([effect_key(each) for each in side] for side in (olds[: len(news)] if is_cut else olds, news))
    for old, new in zip(olds, news):
        fits = all(may_pass(was.type, now.type) for was, now in zip(old.op.operands, new.op.operands))
        if effect_key(old) == effect_key(new) and not fits and ir.is_unknown(old.op):
            return {effect_key(old): (new.op, "passes it another type")}
    lost, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
    names = {each.name for each in news if effect_key(each) in gained} & {e.name for e in olds if effect_key(e) in lost}
    found = {
        key: (op, "changes it" if _name(op) in names else "drops it" if key in lost else "adds it")
        for key, op in unknown.items()
        if key in lost or key in gained
    }
    olds, news = ([each for each in side if effect_key(each) not in found] for side in (olds, news))
    if _is_reordered(olds[: len(news)] if is_cut else olds, news, unknown):
        return found | {key: (op, "runs it in another order") for key, op in unknown.items() if key not in found}
    return found


def _maybe_bounded(effects: Sequence[Effect]) -> dict[Hashable, ir.Op]:
    """By key. An op has properties only if some tool registers it, and that tool may know the range of its `index`."""
    return {
        effect_key(each): each.op
        for each in effects
        if not each.op.is_registered
        and "<properties>" in each.op.attribute_texts
        and any(result.type == ir.INDEX for result in each.op.results)
    }


def _is_reordered(olds: Sequence[Effect], news: Sequence[Effect], unknown: Collection[Hashable]) -> bool:
    if not unknown:
        return False
    if list(map(effect_key, olds)) != list(map(effect_key, news)):
        return True
    if all(map(effect_refines, news, olds)):
        return False
    left = list(news)
    for old in olds:
        if (match := next((new for new in left if effect_refines(new, old)), None)) is None:
            return False
        left = [each for each in left if each is not match]
    return True


def effect_refines(new: Effect, old: Effect) -> bool:
    arrays = ([argument.array for argument in effect.arguments] for effect in (new, old))
    return effect_key(new) == effect_key(old) and all_refine(*arrays)


def _doubt_about(witness: Witness) -> NotReplayed | None:
    """That an op of unknown meaning may not return, or may touch a global, stops a proof and confirms nothing."""
    for turn in witness.turns.values():
        if has_unknown_meaning(turn.op):
            return needs_meaning_of(
                turn.op, "the target is wrong if it " + ("touches a global" if turn.returns else "does not return")
            )
    return None


def needs_meaning_of(op: ir.Op, why: str) -> NotReplayed:
    reason = f"{op.location}: the meaning of {_name(op)} is unknown, and {why}; say what it means with --ops"
    return NotReplayed(reason, needs_meaning=True)


def _name(op: ir.Op) -> str:
    return f"@{op.attribute('callee')}" if op.name == "func.call" else op.name


def require_no_unread_promise(source: ir.Op) -> None:
    scopes = [(source, "the function"), *((module, "the module") for module in list(ir.ancestors(source))[1:])]
    for each in (each for scope in scopes for each in unread_on(*scope)):
        may_bound_vscale = "vscale" in each.name + each.value
        if may_bound_vscale or (each.place.startswith("argument") and each.name.startswith("llvm.")):
            reason = f"{each.name} on {each.place} is not supported, and may rule out the counterexample"
            raise NotReplayed(f"{source.location}: {reason}", needs_meaning=True)
