"""Proves each op monotone in definedness, on its instances in `ops.mlir`.

An op is run twice from one state, once with some of that state made worse. Refinement is transitive, so it is enough
to worsen one thing at a time.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import resources
from typing import TypeAlias

import z3

from sliceproof_spec import ir
from sliceproof_spec.interfaces.monotonicity import Step, is_monotone
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.trace import Gap
from sliceproof_spec.model.values import UNDEF, Buffer, Elements, Memref, Scalar, Tensor
from sliceproof_spec.model.world import World
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.refinement.boundary import make_inputs
from sliceproof_spec.smt.logic import Bool, Index, all_of, any_of, ite, negate
from sliceproof_spec.smt.symbols import uninterpreted

from ..kernel.abstraction import Abstraction
from ..kernel.unrolling import Unrolling
from ..results import Result, Verdict
from .claims import Claim, Trial, counted, settle

TRIPS = 2

Gaps: TypeAlias = list[tuple[Gap, Bool]]
"""Collects the inputs that are left out, each with the condition for one to exist."""
Worsening: TypeAlias = Callable[["State"], None]


@cache
def instances() -> dict[str, list[ir.Op]]:
    return instances_in(ir.Source(resources.files(__package__).joinpath("ops.mlir").read_text("utf-8"), "ops.mlir"))


def instances_in(source: ir.Source) -> dict[str, list[ir.Op]]:
    """By op name. A branch or an op without operands, which may have no meaning alone, is run by the op around it."""
    found: dict[str, list[ir.Op]] = {}
    for function in ir.parse(source).functions.values():
        for op in function.body.ops[:-1] if function.attribute("sym_visibility") != "private" else ():
            nested = (each for each in op.walk() if each.name in SEMANTICS)
            inner = (each.name for each in nested if not each.operands or each.name in ir.BRANCHES)
            for name in dict.fromkeys([op.name, *inner]):
                found.setdefault(name, []).append(op)
    return found


def op_names() -> list[str]:
    return sorted({*SEMANTICS, *instances()})


def _used(op: ir.Op) -> list[ir.Value]:
    return list(dict.fromkeys([*op.operands, *ir.captures(op)]))


def _feeding(op: ir.Op) -> list[ir.Op]:
    """The ops that lead to its operands, in order."""
    return [*dict.fromkeys(each for value in _used(op) if value.op for each in (*_feeding(value.op), value.op))]


class State:
    """What an op sees. Any element of an argument may be `undef`, and any tensor or memref argument invalid."""

    def __init__(self, op: ir.Op, theory: Theory) -> None:
        function, self.world = op.block.parent, World(theory)
        # It is a target's values that shortcuts make less defined.
        self._op, self._machine = op, Unrolling(self.world, trips=TRIPS, is_target=True)
        m = self._machine
        m.op = op
        for argument, input in zip(function.body.arguments, make_inputs(self.world, function, function)):
            if isinstance(argument.type, ir.ShapedType):
                m.bind(argument, replace(input.view or input.contents.tensor, valid=z3.FreshBool("valid")))
            else:
                m.bind(argument, self.world.arbitrary("scalar", argument.type, ()).tensor.at(()))
        for earlier in _feeding(op):
            m.run_op(earlier)
        self.is_reached = negate(m.trace.has_ub)
        self.values, self.memory = {name: m.get(name) for name in _used(op)}, m.memory

    @property
    def buffers(self) -> list[Buffer]:
        shaped = (value for value in self.values.values() if not isinstance(value, Scalar))
        return [*dict.fromkeys([*(place.buffer for value in shaped for place in value.places), *self.memory.contents])]

    def run(self) -> Step:
        m = self._machine.fork(self.values, self.memory)
        m.run_op(self._op)
        return Step(m.trace, m.running, [*map(m.get, (*self._op.results, *self.values))], m.memory)


def _with_holes(elements: Elements) -> Elements:
    """Any of the elements become `undef`, with other bits behind them, which an op must not look at."""
    name = z3.FreshInt("holes").decl().name()

    def element(index: Index) -> Scalar:
        if (old := elements.at(index)).defined is False:
            return UNDEF
        kept = uninterpreted(name, z3.BoolSort(), *index)
        sort = z3.IntSort() if isinstance(old.term, int) else old.term.sort()
        return Scalar(ite(kept, old.term, uninterpreted(f"{name}.bits", sort, *index)), all_of(kept, old.defined))

    return Elements(element)


def _lose_some_elements(state: State) -> None:
    contents = {buffer: _with_holes(state.memory.holds(buffer)) for buffer in state.buffers}
    state.memory = replace(state.memory, contents=contents)
    for name, value in state.values.items():
        if isinstance(value, Tensor):
            state.values[name] = replace(value, elements=_with_holes(value.elements))


def _lose_scalar(name: ir.Value, state: State) -> None:
    bits = z3.FreshConst(state.world.theory.sort(ir.element_type(name.type)))
    state.values[name] = Scalar(bits, z3.BoolVal(False))


def _lose_plainly(name: ir.Value, state: State) -> None:
    """Ops take shortcuts for what is known to be `undef` before the solver is asked."""
    value, nothing = state.values[name], Elements(lambda _: UNDEF)
    if isinstance(value, Memref):
        state.memory = replace(state.memory, contents=dict.fromkeys(state.buffers, nothing))
    else:
        state.values[name] = UNDEF if isinstance(value, Scalar) else replace(value, elements=nothing)


def _invalidate(name: ir.Value, state: State) -> None:
    value = state.values[name]
    assert not isinstance(value, Scalar)
    shape = tuple(size if isinstance(size, int) else z3.FreshInt("size") for size in value.shape)
    state.values[name] = replace(value, shape=shape, valid=False)


def _worsenings(op: ir.Op) -> Iterator[tuple[str, Worsening]]:
    yield "some elements undef", _lose_some_elements
    for name in _used(op):
        yield f"{name.name} wholly undef", partial(_lose_plainly, name)
        if isinstance(name.type, ir.ShapedType):
            yield f"{name.name} invalid", partial(_invalidate, name)
        else:
            yield f"{name.name} undef", partial(_lose_scalar, name)


def _claims(op: ir.Op, theory: Theory, gaps: Gaps) -> Iterator[Claim]:
    for words, worsen in _worsenings(op):
        state = State(op, theory)
        buffers, better = state.buffers, state.run()
        worsen(state)
        worse = state.run()
        holds = is_monotone(worse, better, buffers)
        premises = [state.is_reached, negate(worse.trace.has_ub)]
        premises += state.world.facts_about(holds, *premises)
        gaps += [(gap, all_of(gap.when, *premises)) for step in (worse, better) for gap in step.trace.gaps]
        encoded = negate(any_of(worse.trace.is_cut_short, better.trace.is_cut_short))
        about = f"{op.location}: the op does not refine its own run with {words}"
        yield Claim(about, [*premises, encoded], holds)


def _claims_in_each_theory(op: ir.Op, gaps: Gaps) -> Iterator[Claim]:
    yield from _claims(op, coarse := Abstraction(op.block.parent), gaps)
    if coarse.approximated:
        yield from _claims(op, Theory(), gaps)


def prove_monotone(name: str, ops: list[ir.Op], trial: Trial) -> Result:
    if not ops:
        raise ir.InputError(ir.Location("ops.mlir"), f"{name} has a meaning, but no instance to prove it monotone on")
    return prove_on(ops, _claims_in_each_theory, trial)


def prove_on(ops: list[ir.Op], claims_of: Callable[[ir.Op, Gaps], Iterator[Claim]], trial: Trial) -> Result:
    """A proof on these instances, with the inputs that it leaves out."""
    gaps: Gaps = []
    claims = (claim for op in ops for claim in claims_of(op, gaps))
    result = settle(claims, f"on {counted(len(ops), 'instance')}, for all sizes and values", trial)
    if result.verdict is not Verdict.PROVED:
        return result
    left_out: dict[str, Gap] = {}
    for gap, exists in gaps:
        if gap.kind != "doubt" and gap.reason not in left_out and not trial.budget.solve([exists]).impossible:
            left_out[gap.reason] = gap
    if any(gap.kind != "unsupported" for gap in left_out.values()):
        result = replace(result, verdict=Verdict.BOUNDED, bounds={"max_trips": TRIPS})
    return replace(result, reason="; not covered: ".join([result.reason, *left_out]))
