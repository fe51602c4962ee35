"""Looks for a counterexample by running both programs on a few good inputs, and shrinks it by more runs."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product

import numpy as np

from sliceproof_ref.interpreter import Budget as Steps
from sliceproof_ref.interpreter.arrays import Data
from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import has_unknown_meaning
from sliceproof_spec.refinement.statement import Pair

from ..kernel.solver import Budget
from ..results import Result, Verdict
from ..workers.limits import OutOfTime
from .confirming import NotReplayed, Replay, needs_meaning_of, replay
from .prefixes import out_of_step
from .refutation import report
from .samples import Given, Style, as_witness, sample, with_two_alike
from .sizing import Sizes, Sizing
from .spot_checks import Spotted, spot_check

_QUICK_STEPS = 10_000
_THOROUGH_STEPS = 100_000
_SHRINKING_STEPS = 30_000
_STEPS_FOR_AN_ALIAS = 30_000
_BELOW_ZERO = (-1, -6, -11)
_ONLY_BACKWARDS = (
    "the counterexample has a negative index, and none was found on the inputs that were tried without one"
)
_STEPS_AT_ZEROS = 20_000
_MOST_OPS = 400
_FEW_ELEMENTS = 2**12
"""An input up to this size is run whole first, and a larger one on demand."""
_ELEMENTS_A_STEP = 16
"""Of an input that is written out and read back."""
_MOST_COUNTED = 64
LOOPS = ("scf.for", *ir.PARALLEL_LOOPS, "scf.while", "affine.for", "cf.cond_br")


@dataclass(frozen=True)
class _Found:
    inputs: list[Given]
    run: Replay | Spotted
    cost: int
    """In steps."""


class Probes:
    """Their cost is bounded in steps of the interpreter, so that what they find does not depend on the machine."""

    def __init__(self, pair: Pair, budget: Budget) -> None:
        self._pair, self._whole_budget, self._budget, self._left = pair, budget, budget, 0
        self._ops = [ir.reachable_ops(function) for function in (pair.source, pair.target)]
        is_fit = sum(map(len, self._ops)) <= _MOST_OPS and not (pair.is_rule or pair.ranks)
        old, new = (_schedule(ops if is_fit else []) for ops in self._ops)
        self.is_rescheduled = old != new
        """Whether the target has other loops or reductions than the source. If not, a proof is likely to be cheap."""
        self.has_loops = any(name in old or name in new for name in LOOPS)
        self._is_spent = not (old or new)

    def quick(self) -> Result | None:
        if found := self._search(_QUICK_STEPS, self._styles[:1]):
            return found
        if backwards := self._backwards():
            return self.thorough() or backwards
        return self._out_of_step()

    def _out_of_step(self) -> Result | None:
        if not (self.has_loops and any(map(has_unknown_meaning, filter(ir.is_unknown, self._ops[0])))):
            return None
        steps = Steps(_QUICK_STEPS, self._whole_budget.checkpoint)
        with suppress(OutOfTime, ir.LocatedError):
            for sizes in self._sizing.proposals():
                inputs = sample(self._pair.target, sizes, self._styles[0])
                is_small = sum(given.size for given in inputs) <= _QUICK_STEPS * _ELEMENTS_A_STEP
                if is_small and (op := out_of_step(self._pair, as_witness(inputs), steps)):
                    why = needs_meaning_of(op, "the target runs it in another order, or on other values")
                    return Result(verdict=Verdict.UNSUPPORTED, reason=str(why))
        return None

    def thorough(self, tries_aliases: bool = False) -> Result | None:
        """It runs only once. Where loops can be unrolled, the solver is better at choosing arguments to be the same."""
        result = (self._with_aliases() if tries_aliases else None) or self._search(_THOROUGH_STEPS, self._styles)
        self._is_spent = True
        return result

    def at_signed_zeros(self) -> Result | None:
        """Padding a sum with +0 is wrong only at -0, which the solver is slow to see. Any other fault wins."""
        old, new = (sum(op.name in ("linalg.pack", "tensor.pad") for op in ops) for ops in self._ops)
        has_sums = any(op.name == "arith.addf" for op in self._ops[0])
        if new <= old or not has_sums or self._styles == ("whole",):
            return None
        return (found := self._search(_STEPS_AT_ZEROS, ["zeros"])) and (self.thorough() or found)

    @property
    def _styles(self) -> Sequence[Style]:
        """Where a flag lets a sum be reordered, rounding is no evidence."""
        is_loose = self._pair.reassociate or any(ir.flags(op, "fastmath") for ops in self._ops for op in ops)
        if is_loose:
            return ("whole",)
        has_softmax = any(op.name in ("math.exp", "linalg.softmax") for op in self._ops[0])
        return ("peaked", "rounding", "negative") if has_softmax else ("rounding", "peaked", "negative")

    @cached_property
    def _sizing(self) -> Sizing:
        return Sizing(self._pair, self._whole_budget)

    def _search(self, steps: int, styles: Sequence[Style]) -> Result | None:
        if self._is_spent:
            return None
        self._left, self._budget = steps, self._whole_budget.part(0.6)  # a short timeout must leave the solver some
        with suppress(OutOfTime, ir.Unsupported):  # a proof says better what is not supported
            proposals = list(self._sizing.proposals())
            for style in styles:
                for sizes in proposals:
                    is_last = style == styles[-1] and sizes is proposals[-1]
                    if found := self._run(
                        sample(self._pair.target, sizes, style), self._left * (4 if is_last else 3) // 4
                    ):
                        return self._reported(self._shrunk(found, sizes, style))
        return None

    def _with_aliases(self) -> Result | None:
        if self._is_spent:
            return None
        self._left, self._budget = _THOROUGH_STEPS, self._whole_budget.part(0.6)
        with suppress(OutOfTime, ir.Unsupported):
            for sizes in islice(self._sizing.proposals(), 1):
                for inputs in with_two_alike(self._pair.source, sample(self._pair.target, sizes, self._styles[0])):
                    if found := self._run(inputs, min(self._left, _STEPS_FOR_AN_ALIAS)):
                        return self._reported(self._tidied(found))
        return None

    def _backwards(self) -> Result | None:
        """Unrolling and peeling often go wrong where a bound is below the start, and the solver is slow to see it."""
        if self._is_spent or not self.has_loops:
            return None
        self._left, self._budget = _QUICK_STEPS, self._whole_budget.part(0.1)
        with suppress(OutOfTime, ir.Unsupported):
            for sizes in islice(self._sizing.proposals(), 1):
                for slot, below in product((slot for slot in sizes if slot[1] is None), _BELOW_ZERO):
                    inputs = sample(self._pair.target, sizes | {slot: below}, self._styles[0])
                    if found := self._run(inputs, self._left // 4):
                        return self._reported(self._tidied(found)).warned(_ONLY_BACKWARDS)
        return None

    def _reported(self, found: _Found) -> Result:
        return found.run.report(self._pair) if isinstance(found.run, Spotted) else report(self._pair, found.run)

    def _run(self, inputs: list[Given], steps: int, like: _Found | None = None) -> _Found | None:
        """Whole or on demand, whichever can be done. `like` is a find at the same sizes, whose way is taken."""
        size = sum(given.size for given in inputs)
        ways = [isinstance(like.run, Replay)] if like else [True, False] if size <= _FEW_ELEMENTS else [False, True]
        for is_whole in ways:
            allowed = steps if is_whole == ways[-1] else steps * 3 // 4
            budget, run = Steps(max(allowed, 0), self._budget.checkpoint), None
            try:
                run = self._whole(inputs, budget) if is_whole else self._spots(inputs, budget, like)
            except NotReplayed as error:
                if is_whole and not error.is_refused:
                    return None
            except ir.LocatedError:
                pass
            finally:
                steps, self._left = steps - (cost := allowed - budget.left), self._left - cost
            if run:
                return _Found(run.inputs if isinstance(run, Spotted) else inputs, run, cost)
        return None

    def _whole(self, inputs: list[Given], budget: Steps) -> Replay | None:
        if (cost := sum(given.size for given in inputs) // _ELEMENTS_A_STEP) >= budget.left:
            return None
        budget.spend(cost)
        return replay(self._pair, as_witness(inputs), budget)

    def _spots(self, inputs: list[Given], budget: Steps, like: _Found | None) -> Spotted | None:
        return spot_check(self._pair, inputs, budget, like.run.spot if like and isinstance(like.run, Spotted) else None)

    def _shrunk(self, found: _Found, sizes: Sizes, style: Style) -> _Found:
        with suppress(OutOfTime):  # a larger counterexample is still one
            self._left = _SHRINKING_STEPS
            pinned: Sizes = {}
            for slot in sorted(sizes, key=lambda slot: slot not in self._sizing.tiles):
                for size in self._smaller(sizes[slot], self._sizing.tiles.get(slot, 0)):
                    rest = {other: each for other, each in sizes.items() if other not in pinned and other != slot}
                    new = self._sizing.nearest(pinned | {slot: size} | rest)
                    if not (new and new[slot] == size and sum(new.values()) < sum(sizes.values())):
                        continue
                    if smaller := self._run(
                        sample(self._pair.target, new, style), min(3 * found.cost + 100, self._left)
                    ):
                        found, sizes = smaller, new
                        break
                pinned[slot] = sizes[slot]
        return self._tidied(found)

    def _tidied(self, found: _Found) -> _Found:
        with suppress(OutOfTime):
            self._left = max(_SHRINKING_STEPS, min(4 * found.cost, _THOROUGH_STEPS - found.cost // 2))
            for tidier in self._tidier(found):
                found = tidier
        return found

    @staticmethod
    def _smaller(size: int, tile: int) -> list[int]:
        """Never 0, as users weigh a fault on an empty tensor differently."""
        return sorted({each for each in (1, 2, 3, 4, tile, tile + 1, 2 * tile, size // 2, size - 1) if 0 < each < size})

    def _tidier(self, found: _Found) -> Iterator[_Found]:
        """Ever plainer data: small arguments count up, and large ones have as few exceptions to a fill as will do."""

        def tried(changes: dict[int, Given]) -> _Found | None:
            inputs = [changes.get(number, given) for number, given in enumerate(found.inputs)]
            return self._run(inputs, self._left, found) if self._left > 0 else None

        if any(given.style == "zeros" for given in found.inputs):
            return
        plain, first = {}, 1
        for number, given in enumerate(found.inputs):
            if given.size > _MOST_COUNTED:
                plain[number] = replace(given, kept=np.zeros(0, int))
            elif given.style != "counting" and ir.element_type(given.type).kind != "index":
                plain[number], first = replace(given, style="counting", seed=first), first + given.size
        if plainest := tried(plain):
            yield plainest
            return
        for number in sorted(plain, key=lambda number: -_own(found.inputs[number]).size):
            yield (found := tried({number: plain[number]}) or found)
        large = [number for number in plain if plain[number].kept is not None]
        while large and self._left > 0:
            number = max(large, key=lambda number: _own(found.inputs[number]).size)
            kept, given = _own(found.inputs[number]), found.inputs[number]
            parts = kept[::61], kept[-1 - kept.size // 61 :], kept[: kept.size // 2], kept[kept.size // 2 :]
            thinner = (tried({number: replace(given, kept=part)}) for part in parts if 0 < part.size < kept.size)
            if better := next(filter(None, thinner), None):
                yield (found := better)
            else:
                large.remove(number)


def _own(given: Given) -> Data:
    """The positions that have data of their own."""
    return np.arange(given.size) if given.kept is None else given.kept


def _schedule(ops: Sequence[ir.Op]) -> Counter[Hashable]:
    """How many loops there are of each kind, and which kinds of reduction."""
    views = filter(None, (ir.Structured.of(op) for op in ops))
    reductions = {(view.loop_count, len(view.reduction_dims)) for view in views if view.reduction_dims}
    others = {op.name for op in ops if op.name in ("linalg.softmax", "vector.contract", "vector.multi_reduction")}
    return Counter([*(op.name for op in ops if op.name in LOOPS), *reductions, *others])
