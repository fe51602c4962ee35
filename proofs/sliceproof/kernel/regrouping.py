"""Float sums and products that may be regrouped or fused.

A sum is the sum of integers that stand for its operands, and a product likewise. No op inspects a float, so equal
results are the same expression, but for grouping, order and zeros in sums. The source allows that.
"""

from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.model.theory import Formula
from sliceproof_spec.model.values import Scalar
from sliceproof_spec.ops.elementwise import Evaluation
from sliceproof_spec.refinement.freedoms import REGROUPED, Freedoms, promises_of
from sliceproof_spec.smt.logic import Bool, Int, Term, all_of, any_of, equal, identity, implies, ite, negate, simplify
from sliceproof_spec.smt.symbols import BOOL, INT, symbol_of, uninterpreted

from .context import Context


class Regrouping:
    def __init__(self, freedoms: Freedoms, world: Context) -> None:
        self._freedoms, self._world = freedoms, world
        self.regroups = "reassoc" in freedoms.flags
        self._factors: dict[object, tuple[Term, Int]] = {}

    def evaluate(self, formula: Formula, e: Evaluation, *terms: Term) -> Term | tuple[Term, ...]:
        type = e.types[0]
        e.undef_if(type.width < 16 and e.m.is_target and e.op is None)  # it may be a step of a vector.contract
        if type.width < 16 or e.attribute("roundingmode") or not self._freedoms.cover(e.name, e.op, e.m.is_target):
            return formula(e, *terms)
        self._world.assume(REGROUPED)
        result = terms[0] if e.name == "arith.addf" else self._product(type, *terms[:2])
        result = result if e.name == "arith.mulf" else self._sum(type, result, terms[-1])
        e.undef_if(self._breaks(promises_of(e.op), type, terms, result))
        return result

    def neutral(self, type: ir.ScalarType) -> Term:
        return self._world.theory.constant(type, 0.0 if "nsz" in self._freedoms.flags else -0.0)

    def add(self, type: ir.ScalarType, a: Scalar, b: Scalar) -> Scalar:
        breaks = self._breaks(self._freedoms.promises, type, (a.term, b.term), total := self._sum(type, a.term, b.term))
        return Scalar(total).only_if(all_of(a.defined, b.defined, negate(breaks)))

    def _breaks(self, promises: frozenset[str], type: ir.ScalarType, terms: tuple[Term, ...], result: Term) -> Bool:
        breaks = partial(uninterpreted, f"breaks {sorted(promises)} {type}", BOOL)
        if "nnan" in promises:  # a zero breaks none; what such an operand breaks, the result breaks too
            spreads = implies(any_of(*map(breaks, terms)), breaks(result))
            self._world.declare("breaks", 0, lambda: all_of(spreads, negate(breaks(self.neutral(type)))))
        return bool(promises) and any_of(*map(breaks, (*terms, result)))

    def _sum(self, type: ir.ScalarType, a: Term, b: Term) -> Term:
        summand, total, sort = f"summand.{type}", f"sum.{type}", self._world.theory.sort(type)
        number = partial[Int](uninterpreted, summand, INT)
        value = partial[Term](uninterpreted, total if self.regroups else f"pair.{type}", sort)
        if not self.regroups:
            return value(simplify(number(a) + number(b)))
        has_zero, declare = equal(number(self.neutral(type)), 0), self._world.declare
        declare(total, 1, lambda n: all_of(has_zero, symbol_of(n) == summand or equal(number(value(n)), n)))
        if self._freedoms.adds_zero_anywhere:
            declare(summand, 1, lambda x: symbol_of(x) == total or equal(value(number(x)), x))
        numbers = (x.children()[0] if symbol_of(x) == total and not isinstance(x, int) else number(x) for x in (a, b))
        return value(simplify(sum(numbers)))

    def _product(self, type: ir.ScalarType, a: Term, b: Term) -> Term:
        """Two zeros give zero, as padding needs."""
        known, zero = [self._factors.get(identity(x)) for x in (a, b)], self._world.theory.constant(type, 0)
        factors = simplify(
            sum(each[1] if each else uninterpreted(f"factor.{type}", INT, x) for each, x in zip(known, (a, b)))
        )
        product = uninterpreted(f"product.{type}", self._world.theory.sort(type), factors)
        product = product if any(known) else ite(all_of(equal(a, zero), equal(b, zero)), zero, product)
        if self.regroups:
            self._factors[identity(product)] = product, factors
        return product
