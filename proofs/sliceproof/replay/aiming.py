"""Runs loops up to each constant in the programs, and just past it: further than the solver can unroll them."""

import itertools
from collections.abc import Iterator

from sliceproof_ref.interpreter import Budget as Steps
from sliceproof_spec import ir
from sliceproof_spec.model.theory import signed
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import Bool, Int, all_of, equal, negate

from ..kernel.encoding import Encoding
from ..results import Result
from .confirming import NotReplayed, replay
from .inputs import find_input, input_numbers
from .refutation import report, variations
from .shrinking import Shrinker
from .witness import TooLarge, read_witness

_STEPS_A_SECOND = 15_000
"""About what the interpreter does."""
_MOST_AIMED = 2**17
_MOST_LOOPS = 4


def refute_at_constants(encoding: Encoding) -> Result | None:
    """The encoding ends after a few iterations, so it only proposes inputs. Raises `OutOfTime`."""
    gaps = (gap for run in (encoding.source, encoding.target) for gap in run.trace.gaps)
    long = {gap.op: gap for gap in reversed(list(gaps)) if gap.kind in ("loop", "reduction")}
    constants = set(_constants(encoding.pair))
    constants |= {2**63 // number + 1 for number in constants if number}  # where a multiple of it overflows
    counts = sorted({count for number in constants for count in (number, number + 1)})
    if refutation := _refute(encoding, encoding.target.trace.has_ub, size=0):  # such as a counter that wraps at the end
        return refutation
    for count in (count for count in counts if encoding.certificate.trips < count <= _MOST_AIMED):
        for gap in list(long.values())[-_MOST_LOOPS:]:
            wanted = all_of(gap.when, gap.count is None or equal(gap.count, count))
            if refutation := _refute(encoding, wanted, count, is_counted=gap.count is not None):
                return refutation
    return None


def _constants(pair: Pair) -> Iterator[int]:
    for op in (op for function in (pair.source, pair.target) for op in ir.reachable_ops(function)):
        yield from op.attribute("cases", ()) if op.name == "scf.index_switch" else ()
        yield from op.attribute("static_offsets", ())
        if op.name.startswith("affine.") and isinstance(map := op.attribute("map"), ir.AffineMap):
            yield from (abs(number) for result in map.results for number in constants_in(result))
        for result in op.results:
            if isinstance(result.type, ir.ShapedType):
                yield from filter(None, result.type.shape or ())
            else:
                yield abs(ir.constant_integer(result) or 0)


def constants_in(expr: ir.AffineExpr) -> list[int]:
    if isinstance(expr, ir.AffineBinary):
        return [*constants_in(expr.left), *constants_in(expr.right)]
    return [expr] if isinstance(expr, int) else []


def _refute(encoding: Encoding, wanted: Bool, size: int, is_counted: bool = True) -> Result | None:
    """Runs a small input that is as wanted. Unless the loop `is_counted`, its numbers are `size` where they can be."""
    if not (answer := find_input(encoding, wanted, share=0.05, is_bounded=False)).possible:
        return None
    shrinker = Shrinker(encoding, wanted, answer.model, is_bounded=False)
    shrinker.choose_vscale()
    shrinker.wish(encoding.world.all_return)
    shrinker.wish(all_of(*(negate(same) for input in encoding.inputs for _, same in input.same_as)))
    contents = [input.contents for input in encoding.inputs]
    scalars = [each.tensor.at(()).term for each in contents if each.element.kind == "integer" and not each.tensor.shape]
    numbers = [*input_numbers(encoding), *map(signed, scalars)]
    shrinker.wish(all_of(*(number >= 0 for number in numbers)))
    for number in () if is_counted else numbers:
        shrinker.wish(equal(number, size))
    # The iterations that are not encoded may reach further into a tensor.
    for length in _dynamic_sizes(encoding):
        shrinker.wish(length >= size)
    shrinker.minimize(numbers)
    for number in numbers:
        shrinker.minimize([number])
    try:
        witness = read_witness(encoding, shrinker.model)
    except TooLarge:
        return None
    for candidate in itertools.islice(variations(witness), 2):
        encoding.budget.checkpoint()
        steps = int(encoding.budget.left * _STEPS_A_SECOND)
        if not is_counted:  # it may never end
            steps = min(steps, 4 * size * len(ir.reachable_ops(encoding.pair.target)))
        try:
            return report(encoding.pair, replay(encoding.pair, candidate, Steps(steps, encoding.budget.checkpoint)))
        except NotReplayed:
            continue
    return None


def _dynamic_sizes(encoding: Encoding) -> list[Int]:
    """The first of each argument, as all of them would make it too large."""
    sizes = ([size for size in input.contents.tensor.shape if not isinstance(size, int)] for input in encoding.inputs)
    return [each[0] for each in sizes if each]
