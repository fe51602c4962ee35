"""A theory in which the ops that stall the solver are uninterpreted functions.

It is sound because each real op is one of the functions that it allows, and because a target that is less defined is
only harder to prove.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.model.theory import INDEX_RANGE, Formula, Theory, has_ieee_format
from sliceproof_spec.model.world import ORDINARY_BITS
from sliceproof_spec.ops.elementwise import Evaluation
from sliceproof_spec.refinement.freedoms import ARITHMETIC
from sliceproof_spec.smt import bits
from sliceproof_spec.smt.logic import (
    Bits,
    Bool,
    Index,
    Int,
    Term,
    all_of,
    equal,
    implies,
    is_constant,
    ite,
    negate,
    simplify,
)
from sliceproof_spec.smt.symbols import uninterpreted

from .context import Context
from .regrouping import Regrouping

_COMMUTATIVE = {f"arith.{name}" for name in ("addf", "mulf", "maximumf", "minimumf")}
_CASTS = {"arith.index_cast", "arith.index_castui", "index.casts", "index.castu"}
_LEFT_SHIFTS = {"arith.shli", "index.shl"}
_BITWISE = {
    *_LEFT_SHIFTS,
    *(f"arith.{name}" for name in ("andi", "ori", "xori", "shrsi", "shrui", "addui_extended", "mulsi_extended")),
    *("arith.mului_extended", "math.ctpop", "math.ctlz", "math.cttz"),
    *(f"index.{name}" for name in ("and", "or", "xor", "shrs", "shru")),
}


class Abstraction(Theory):
    approximated = False
    """Set once an op has been left uninterpreted that the exact theory would interpret."""

    regrouping: Regrouping | None = None

    def __init__(self, target: ir.Op, hides_products: bool = False, commutes: bool = True) -> None:
        self._hides_products = hides_products
        tells_nans_apart = any(op.name.endswith((".bitcast", ".copysign")) for op in ir.reachable_ops(target))
        self._commutes = commutes and not tells_nans_apart
        self._functions: dict[object, Callable[..., Index]] = {}

    def is_ieee(self, type: ir.ScalarType) -> bool:
        return False

    def wrap_around(self, number: Int, overflows: Bool) -> tuple[Int, Bool]:
        self.approximated = True
        return number, negate(overflows)

    def formula_for(self, name: str, types: Sequence[ir.ScalarType], formula: Formula) -> Formula:
        self.approximated |= any(map(has_ieee_format, types))
        if name in _COMMUTATIVE and self._commutes:
            formula = partial(_in_order, formula)
        if self.regrouping and name in ARITHMETIC:
            return partial(self.regrouping.evaluate, formula)
        if self._hides_products and name == "arith.muli" and types[0] != ir.INDEX:
            return partial(_product, formula)
        if name in _CASTS:
            return partial(self._cast, formula)
        return partial(self._bitwise, formula) if name in _BITWISE and types[0] == ir.INDEX else formula

    def _cast(self, formula: Formula, e: Evaluation, a: Term) -> Term | tuple[Term, ...]:
        exact = formula(e, a)
        if is_constant(a := simplify(a)):
            return exact
        self.approximated = True
        if not isinstance(a, Bits):
            return e.unknown_results(a)
        (number,) = self._numbers(e, partial(_may_be_cast, min(2 ** a.size(), INDEX_RANGE // 2)), a)
        if isinstance(e.m.world, Context) and a.size() < 64:
            e.m.world.note_between(number, 0, 2 ** a.size())
        return number

    def _bitwise(self, formula: Formula, e: Evaluation, *terms: Term) -> Term | tuple[Term, ...]:
        is_product = e.name in _LEFT_SHIFTS and isinstance(terms[1], int) and 0 <= terms[1] < 63
        if all(map(is_constant, terms)) or (is_product and not e.flags("overflowFlags")):
            return formula(e, *terms)
        self.approximated = True
        numbers = self._numbers(e, lambda _, values: all_of(*(_is_below(INDEX_RANGE // 2, x) for x in values)), *terms)
        others = e.unknown_results(*terms, partial=".sh" in e.name)
        return tuple(
            number if type == ir.INDEX else other for number, other, type in zip(numbers, others, e.result_types)
        )

    def _numbers(self, e: Evaluation, holds: Callable[..., Bool], *terms: Term) -> Index:
        """One for each result of the op. `holds` must be true of the real op, and of zeros."""
        key, zeros = (e.name, *e.types), (0,) * len(e.result_types)
        if key not in self._functions:
            with e.m.world.uniformly() if isinstance(e.m.world, Context) else nullcontext():
                self._functions[key] = e.m.world.choice(e.name, len(terms), len(zeros), holds, lambda *_: [zeros])
        return self._functions[key](*terms)


def _in_order(formula: Formula, e: Evaluation, a: Bits, b: Bits) -> Term | tuple[Term, ...]:
    a, b = (b, a) if is_constant(a) else (a, b)  # as MLIR's folder has it, so that the terms are the same
    is_ordered = bits.UNSIGNED["ule"](a, b)
    return formula(e, ite(is_ordered, a, b), ite(is_ordered, b, a))


def _product(formula: Formula, e: Evaluation, a: Bits, b: Bits) -> Term | tuple[Term, ...]:
    """The solver is told only that the order does not matter, and what a zero does."""
    if is_constant(a) or is_constant(b) or e.flags("overflowFlags") or not isinstance(world := e.m.world, Context):
        return formula(e, a, b)
    times = partial(uninterpreted, name := f"times.{a.size()}", a.sort())
    world.declare(name, 2, lambda x, y: all_of(equal(times(x, y), times(y, x)), implies(x == 0, times(x, y) == 0)))
    return uninterpreted(name, a.sort(), a, b)


def _is_below(limit: int, number: Int) -> Bool:
    return all_of(-limit <= number, number < limit)


def _may_be_cast(limit: int, operands: tuple[Bits], results: Index) -> Bool:
    (a,), (number,), most = operands, results, 2**ORDINARY_BITS
    is_small = a.size() >= 64 and all_of(a >= -most, a <= most)
    return all_of(_is_below(limit, number), implies(is_small, all_of(-most <= number, number <= most)))
