"""Finds numbers for a rule's variables: those where it applies, and those that break one precondition alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Scalar
from sliceproof_spec.ops.rules import semantics_in_rule
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.checks import checks
from sliceproof_spec.smt.bits import is_set
from sliceproof_spec.smt.logic import Bool, Int, Term, all_of, any_of, as_int, equal, negate

from ...kernel.abstraction import Abstraction
from ...kernel.context import Context
from ...kernel.solver import Answer, Budget
from ...kernel.unrolling import Unrolling
from ...replay.inputs import at_most, value_in
from ..rule import Rule

_TRIPS = 2
_DISTINCT = 4
"""A number should differ from so many before it."""
_EFFORT = 300_000
"""For one wish, in the solver's own steps, so that the tests do not depend on the machine."""


@dataclass(frozen=True)
class Sample:
    shapes: dict[ir.Value, tuple[int, ...]]
    scalars: dict[ir.Value, str]
    """As attributes. They are the `index` arguments, those that a precondition reads, and what follows from them."""


class Sampler:
    def __init__(self, rule: Rule, budget: Budget) -> None:
        self._rule, self._budget = rule, budget
        source, target = rule.pair.source, rule.pair.target
        # Exact floats are slow, and only a precondition that computes with them needs them.
        is_exact = any(value.op and value.op.name.endswith("f") for value in _read_by_preconditions(rule))
        self._world = Context(Theory() if is_exact else Abstraction(target), budget)
        inputs = boundary.make_inputs(self._world, source, target)
        self._machine = Unrolling(self._world, semantics_in_rule, _TRIPS)
        old = boundary.run(self._machine, source, inputs)
        new = boundary.run(Unrolling(self._world, semantics_in_rule, _TRIPS, is_target=True), target, inputs)
        self._hazards = old.trace.hazards
        self._is_whole = negate(any_of(old.trace.is_cut_short, new.trace.is_cut_short))
        self._goes_wrong = any_of(*(check.fails for check in checks(inputs, old, new) if not check.unsupported))
        self._values = [*source.body.arguments, *(result for op in source.body.ops for result in op.results)]
        self._fixed = _fixed_scalars(rule)

    def applying(self) -> Sample | None:
        """`None` too if its numbers do not settle the preconditions, as when those speak of a tensor's elements."""
        if (model := self._plain_model(self._without_ub())) is None:
            return None
        chosen = [equal(term, model.eval(term, model_completion=True)) for term in self._variables()]
        broken = any_of(*(hazard.when for hazard in self._hazards if hazard.op in self._rule.preconditions))
        return self._sample(model) if self._solve([*chosen, broken]).impossible else None

    def breaking(self, precondition: ir.Op) -> Iterator[Sample]:
        """Where the target is wrong, and one part of the precondition alone fails; or else where it fails at all."""
        broken = any_of(*(hazard.when for hazard in self._hazards if hazard.op is precondition))
        given = [*self._without_ub(but=precondition), broken, self._goes_wrong]
        parts = [is_set(self._term(part)) for part in _conjuncts(precondition.operands[0]) if part in self._values]
        models = (self._plain_model([*given, *(other for other in parts if other is not part)]) for part in parts)
        found: list[z3.ModelRef | None] = [model for model in models if model is not None]
        yield from (self._sample(model) for model in found or [self._plain_model(given)] if model is not None)

    def _without_ub(self, but: ir.Op | None = None) -> list[Bool]:
        return [self._is_whole, *(negate(hazard.when) for hazard in self._hazards if hazard.op is not but)]

    def _solve(self, conditions: Sequence[Bool]) -> Answer:
        return self._budget.solve([*conditions, *self._world.facts_about(*conditions)], share=0.05)

    def _term(self, value: ir.Value) -> Term:
        return self._machine.scalar(value).term

    def _sizes(self) -> list[Int]:
        found = (self._machine.get(value) for value in self._values)
        return [size for value in found if not isinstance(value, Scalar) for size in value.shape]

    def _variables(self) -> list[Any]:
        arguments = (self._term(value) for value in self._rule.pair.source.body.arguments if value in self._fixed)
        return [term for term in (*arguments, *self._world.notes.integers) if not isinstance(term, int)]

    def _plain_model(self, given: Sequence[Bool]) -> z3.ModelRef | None:
        """Small numbers, but none so special that a folder would remove the op before the pattern sees it."""
        numbers = [as_int(term) for term in self._variables() if isinstance(term, z3.ArithRef)]
        limits = (at_most(numbers, limit) for limit in (16, 1024))
        for limit in (*limits, True):
            if (model := self._solve([*given, limit]).model) is not None:
                break
        else:
            return None
        solver = z3.SimpleSolver()
        solver.set(rlimit=_EFFORT, timeout=1000)
        solver.add(*given, limit, *self._world.facts_about(*given))
        for wish in self._wishes(numbers):
            self._budget.checkpoint()
            if not value_in(model, wish):
                if solver.check(wish) != z3.sat:
                    continue
                model = solver.model()
            solver.add(wish)
        return model

    def _wishes(self, numbers: Sequence[Int]) -> Iterator[Bool]:
        """The weightiest first."""
        yield all_of(*(size >= 1 for size in self._sizes()))
        yield all_of(*(number >= 0 for number in numbers))
        others = (value for value in self._rule.pair.source.body.arguments if value.type != ir.INDEX)
        for count, value in enumerate((value for value in others if value in self._fixed), 1):
            yield equal(self._term(value), self._world.theory.constant(ir.element_type(value.type), count))
        yield from (size >= 2 for size in self._sizes())
        yield from (number >= 1 for number in numbers)
        for place, number in enumerate(numbers):
            yield all_of(*(negate(equal(number, other)) for other in numbers[:place][-_DISTINCT:]))

    def _sample(self, model: z3.ModelRef) -> Sample:
        shapes, scalars = {}, {}
        for name in self._values:
            if not isinstance(value := self._machine.get(name), Scalar):
                shapes[name] = tuple(value_in(model, size) for size in value.shape)
            elif name in self._fixed:
                scalars[name] = _literal(model, value.term, ir.element_type(name.type))
        return Sample(shapes, scalars)


def _conjuncts(condition: ir.Value) -> list[ir.Value]:
    if condition.op and condition.op.name == "arith.andi":
        return [part for operand in condition.op.operands for part in _conjuncts(operand)]
    return [] if ir.constant_integer(condition) else [condition]


def _read_by_preconditions(rule: Rule) -> list[ir.Value]:
    conditions = (op.operands[0] for op in rule.preconditions)
    return ir.closure(conditions, lambda value: value.op.operands if value.op else ())


def _fixed_scalars(rule: Rule) -> set[ir.Value]:
    body, read = rule.pair.source.body, _read_by_preconditions(rule)
    scalars = (value for value in body.arguments if isinstance(value.type, ir.ScalarType) and value.type.width)
    fixed = {value for value in scalars if value.type == ir.INDEX or value in read}
    for op in body.ops:
        is_computed = op.name.startswith(("arith.", "index.", "affine.")) and fixed.issuperset(op.operands)
        if op.name in ("tensor.dim", "memref.dim") or (is_computed and not op.blocks):
            fixed.update(result for result in op.results if result.type == ir.INDEX)
    return fixed


def _literal(model: Any, term: Term, type: ir.ScalarType) -> str:
    if isinstance(term, z3.FPRef):
        is_nan = value_in(model, z3.fpIsNaN(term))
        bits = 2 ** (type.width - 1) - 1 if is_nan else model.eval(z3.fpToIEEEBV(term), model_completion=True).as_long()
        return f"0x{bits:X} : {type}"
    number = term if isinstance(term, int) else model.eval(term, model_completion=True).as_long()
    return f"0x{number:X} : {type}" if type.kind == "float" else f"{number} : {type}"
