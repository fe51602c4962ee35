"""Makes the step of one of the source's reductions a new fold."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sliceproof_spec.smt.logic import Index, Int, fresh_index, identical, identity, simplify, substitute

from ..kernel.certificate import Definition, Site
from ..kernel.proof import Encoder, Rejected
from ..kernel.reductions import Defined, Sample, define
from .advances import Advance, changes
from .algebra import Digit, NoGuess, Writer, conjuncts, digits_of, divided, mentions, solve
from .hunches import Hunches
from .matching import Body, Known

_COMBINERS_TRIED = 3


def new_fold(
    m: Encoder, sample: Sample, site: Site, folds: dict[str, Known], shape: Index | None, start: Index | None
) -> Advance:
    """`shape` is that of a whole op's result. `start` is where an iteration of a loop writes."""
    happens = start is None or changes(sample.after.term, sample)
    step = (
        sample.after.substitute(tests := conjuncts(happens), [True] * len(tests))
        if happens is not True
        else sample.after
    )
    variables = (*m.counters, *sample.place, *sample.iteration)
    used = [x for x in variables if any(mentions(part, [x]) for part in step)]
    at, point = _coordinates(m, sample, used, Body(step.term, folds), is_whole=shape is not None)
    p, r = fresh_index(len(at)), fresh_index(len(point))
    values = [0 if value is None else value for value in solve([*zip(point, r), *zip(at, p)], variables)]
    for dim, (x, written) in enumerate(zip(sample.place, start or ())):
        if not mentions(x, used):
            values[len(m.counters) + dim] = substitute(written, variables, values)
    plain = Definition(Writer(m.names.having(p=p, r=r)).all(tuple(values)))
    definition, defined = _commuting(m, sample, plain, (len(at), len(point)))
    known = Known(site, defined, Body(defined.fold.template.term, folds))
    if shape is not None:
        sizes = dict(zip(map(identity, variables), (*shape, *(each.count for each in sample.ranges))))
        known = replace(
            known, shape=tuple(sizes[identity(x)] for x in at), extents=tuple(sizes[identity(x)] for x in point)
        )
    m.proof.ledger.summaries[site], folds[defined.fold.name] = defined, known
    return replace(Advance.by_steps(known, at, point, (1,) * len(point)), happens=happens, defines=definition)


def _coordinates(m: Encoder, sample: Sample, used: Sequence[Int], body: Body, is_whole: bool) -> tuple[Index, Index]:
    """Names for a step's accumulator and point. In a tile they are the indices that it reads, which span all tiles."""
    moving = [q for q, range in zip(sample.iteration, sample.ranges) if not (is_whole and identical(range.count, 1))]
    if not moving:
        raise NoGuess("it reduces nothing")
    if not used and m.counters and len(moving) == 1 and isinstance(count := sample.ranges[0].count, int):
        return (), (m.counters[-1] * count + moving[0],)  # no read tells the steps apart, so they are counted through
    variables = (*m.counters, *sample.place, *sample.iteration)
    sums = [digits_of(i, variables)[0] for read in body.reads for i in read.position if m.counters]
    point = [_sum_with(q, sums, (*sample.place, *_others(q, sample.iteration))) for q in moving]
    at = [
        _sum_with(x, sums, (*point, *_others(x, sample.place)), is_scaled=True)
        for x in sample.place
        if mentions(x, used)
    ]
    for counter in reversed(m.counters):
        if mentions(counter, used) and not mentions(counter, (*point, *at)):
            at.insert(0, _sum_with(counter, sums, (*point, *at)))
    return tuple(at), tuple(point)


def _others(variable: Int, variables: Index) -> list[Int]:
    return [other for other in variables if other is not variable]


def _sum_with(variable: Int, sums: Sequence[Sequence[Digit]], without: Sequence[Int], is_scaled: bool = False) -> Int:
    """The shortest of the sums that has the variable, but for some digits. If it `is_scaled`, a stride is taken out."""
    options = [each for each in sums if any(identical(digit.atom, variable) for digit in each)]
    digits = [digit for digit in min(options, key=len, default=[]) if not mentions(digit.atom, without)]
    weight = next((digit.weight for digit in digits if identical(digit.atom, variable)), None)
    if weight is None:
        return variable
    total = simplify(sum(digit.weight * digit.atom for digit in digits))
    is_multiple = all(identical(simplify(digit.weight % weight), 0) for digit in digits)
    return divided(total, weight) if is_scaled and is_multiple else total


def _commuting(m: Encoder, sample: Sample, plain: Definition, ranks: tuple[int, int]) -> tuple[Definition, Defined]:
    """With the op by which the steps commute, if the solver agrees."""
    top = 2 ** (sample.element.width - 1)
    neutral = dict.fromkeys(("addf", "addi", "maxui", "ori", "xori"), 0)
    neutral |= {"muli": 1, "andi": -1, "minui": -1, "maxsi": -top, "minsi": top - 1}
    payload = {op.name for op in m.op.walk()}
    for name in sorted(neutral, key=lambda name: f"arith.{name}" not in payload)[:_COMBINERS_TRIED]:
        with suppress(Rejected):
            defined = define(m, sample, tried := Definition(plain.point, f"arith.{name}", neutral[name]), ranks)
            if Hunches(m).shown(defined.fold.commutes):
                return tried, defined
    return plain, define(m, sample, plain, ranks)
