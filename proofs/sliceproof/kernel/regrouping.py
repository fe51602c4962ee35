"""Float sums and products that may be regrouped or fused.

A sum is the sum of integers that stand for its operands, and a product likewise, so two are equal only by the laws of
grouping and order, and by a neutral zero. That is all that a proof can then use, and the source allows it.
"""

from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.model.theory import Formula
from sliceproof_spec.model.values import Scalar
from sliceproof_spec.ops.elementwise import Evaluation
from sliceproof_spec.refinement.freedoms import REGROUPED, Freedoms
from sliceproof_spec.smt.logic import Bits, Int, Term, all_of, any_of, equal, identity, implies, ite, simplify
from sliceproof_spec.smt.symbols import BOOL, INT, symbol_of, uninterpreted

from .context import Context


class Regrouping:
    def __init__(self, freedoms: Freedoms, world: Context) -> None:
        self._freedoms, self._world = freedoms, world
        self.regroups = "reassoc" in freedoms.flags
        self._factors: dict[object, tuple[Term, Int]] = {}

    def evaluate(self, formula: Formula, e: Evaluation, *terms: Term) -> Term | tuple[Term, ...]:
        type, flags = e.types[0], e.flags("fastmath")
        e.undef_if(type.width < 16 and e.m.is_target and e.op is None)  # it may be a step of a vector.contract
        if type.width < 16 or e.attribute("roundingmode") or not self._freedoms.cover(e.name, e.op, e.m.is_target):
            return formula(e, *terms)
        self._world.assume(REGROUPED)
        result = terms[0] if e.name == "arith.addf" else self._product(type, *terms[:2])
        result = result if e.name == "arith.mulf" else self._sum(type, result, terms[-1])
        if promises := sorted({"nnan", "ninf"} if "fast" in flags else flags & {"nnan", "ninf"}):
            breaks = partial(uninterpreted, f"breaks {promises}", BOOL)
            e.undef_if(any_of(*map(breaks, (*terms, result))))
            if "nnan" in promises:  # what such an operand breaks, the result breaks too
                self._world.declare("breaks", 0, lambda: implies(any_of(*map(breaks, terms)), breaks(result)))
        return result

    def neutral(self, type: ir.ScalarType) -> Term:
        return self._world.theory.constant(type, 0.0 if "nsz" in self._freedoms.flags else -0.0)

    def add(self, type: ir.ScalarType, a: Scalar, b: Scalar) -> Scalar:
        return Scalar(self._sum(type, a.term, b.term)).only_if(all_of(a.defined, b.defined))

    def _sum(self, type: ir.ScalarType, a: Term, b: Term) -> Term:
        summand, total = f"summand.{type}", f"sum.{type}"
        sort = self._world.theory.sort(type)

        def number(value: Term) -> Int:
            return uninterpreted(summand, INT, value)

        def value(number: Int) -> Term:
            return uninterpreted(total if self.regroups else f"pair.{type}", sort, number)

        if not self.regroups:
            return value(simplify(number(a) + number(b)))
        has_zero = equal(number(self.neutral(type)), 0)
        self._world.declare(summand, 1, lambda x: symbol_of(x) == total or all_of(equal(value(number(x)), x), has_zero))
        self._world.declare(total, 1, lambda n: symbol_of(n) == summand or equal(number(value(n)), n))
        numbers = (x.children()[0] if isinstance(x, Bits) and symbol_of(x) == total else number(x) for x in (a, b))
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
