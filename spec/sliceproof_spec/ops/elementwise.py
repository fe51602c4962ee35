"""Lifts a function on terms to an op on scalars, tensors and vectors, in which `undef` spreads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps

from .. import ir
from ..model.machine import Machine, Results
from ..model.overflow import as_index
from ..model.theory import Formula, Theory
from ..model.values import UNDEF, Blurred, Scalar, Tensor, is_tame
from ..smt.logic import Bits, Bool, Index, Int, Term, all_equal, all_of, any_of, as_int, exists, negate
from ..smt.symbols import BOOL, uninterpreted
from .blur import blur_after
from .registry import defines

_DIVISION = "any divisor is defined and not 0, and the quotient fits [division.allowed]"
_NO_FLAGS = ("#arith.fastmath<none>", "#arith.overflow<none>")
_FORMULAS: dict[str, Formula] = {}


@dataclass
class Evaluation:
    """One application of a scalar op, which may declare its result `undef` or itself UB."""

    m: Machine
    name: str
    operands: Sequence[Scalar]
    types: Sequence[ir.ScalarType]
    result_types: Sequence[ir.ScalarType]
    op: ir.Op | None = None
    """`None` if it is applied by name, and so has no flags or other attributes."""
    defined: Bool = True
    has_ub: Bool = False
    given_predicate: str = ""
    """That of a comparison that is applied by name."""

    @property
    def theory(self) -> Theory:
        return self.m.world.theory

    def flags(self, name: str) -> frozenset[str]:
        return ir.flags(self.op, name) if self.op else frozenset()

    def attribute(self, name: str) -> object:
        return self.op and self.op.attribute(name)

    @property
    def predicate(self) -> str:
        return ir.predicate(self.op) if self.op else self.given_predicate

    def as_index(self, number: Int) -> Int:
        """The result of arithmetic that may overflow."""
        result = as_index(self.m, number)
        self.undef_if(negate(result.defined))
        return as_int(result.term)

    def undef_if(self, condition: Bool) -> None:
        self.defined = all_of(self.defined, negate(condition))

    def ub_if(self, condition: Bool) -> None:
        """The condition breaks [division.allowed]: no other scalar op has UB."""
        self.has_ub = any_of(self.has_ub, condition)

    def unknown_results(self, *terms: Term, partial: bool = False) -> tuple[Term, ...]:
        """Results of which we know only that they are a function of the terms. If `partial`, they may be `undef`."""
        texts = self.op.attribute_texts if self.op else {}
        # A marker is inert, or else is unread and limits the proof by itself.
        stated = {key: text for key, text in texts.items() if not key.startswith("__") and text not in _NO_FLAGS}
        if self.name == "arith.cmpf":  # so that it is one function, whether or not it is applied by name
            stated["predicate"] = self.predicate
            stated = dict(sorted(stated.items()))
        name = f"{self.name}{stated or ''}{[*map(str, self.types)]}{[*map(str, self.result_types)]}"
        if partial:
            self.undef_if(uninterpreted(f"{name}.undef", BOOL, *terms))
        sorts = map(self.theory.sort, self.result_types)
        return tuple(uninterpreted(f"{name}.{number}", sort, *terms) for number, sort in enumerate(sorts))


def elementwise(*names: str) -> Callable[[Formula], Formula]:
    def register(formula: Formula) -> Formula:
        defines(*names)(wraps(formula)(lambda m, op: apply_elementwise(m, op, formula)))
        _FORMULAS.update(dict.fromkeys(names, formula))
        return formula

    return register


def apply_elementwise(m: Machine, op: ir.Op, formula: Formula) -> Results:
    operands = [m.observe(operand).tensor for operand in op.operands]
    types, result_types = ([ir.element_type(value.type) for value in side] for side in (op.operands, op.results))
    is_opaque = any(type.kind == "opaque" for type in (*types, *result_types))
    formula = _on_opaque_types if is_opaque else m.world.theory.formula_for(op.name, [*types, *result_types], formula)
    if any(ir.is_memref(operand.type) for operand in op.operands):
        raise ir.Unsupported(op.location, f"{op.name} on a memref")
    shape = operands[0].shape if operands else ()
    agree = all_of(*(all_equal(shape, operand.shape) for operand in operands))
    m.require(agree, "its operands have one shape [elementwise.one_shape]")

    def evaluate(index: Index) -> tuple[list[Scalar], Bool]:
        e = Evaluation(m, op.name, [operand.at(index) for operand in operands], types, result_types, op)
        return _results(e, formula), e.has_ub

    if not any(isinstance(result.type, ir.ShapedType) for result in op.results):
        results, has_ub = evaluate(())
        m.require(negate(has_ub), _DIVISION)
        return [*results]
    m.require(negate(exists(shape, lambda index: evaluate(index)[1])), _DIVISION)

    def result(number: int) -> Tensor:
        return Tensor.of(shape, lambda index: evaluate(index)[0][number])

    return [result(number) for number in range(len(op.results))]


def scalar_op(
    m: Machine,
    name: str,
    type: ir.ScalarType,
    *operands: Scalar,
    result: ir.ScalarType | None = None,
    predicate: str = "",
) -> Scalar:
    """The very term that the op of this name gives, without flags. It must have no UB, and its types not be opaque."""
    e = Evaluation(m, name, operands, [type] * len(operands), [result or type], given_predicate=predicate)
    (element,) = _results(e, e.theory.formula_for(name, [*e.types, *e.result_types], _FORMULAS[name]))
    assert e.has_ub is False
    return element


def _results(e: Evaluation, formula: Formula) -> list[Scalar]:
    is_undef = [operand is UNDEF for operand in e.operands]
    if not e.m.is_target and any(is_undef):
        e.m.world.assume("the source's arithmetic on an element that it never initialised may give anything")
        if (ir.is_masking(e.op) if e.op else e.name in ("arith.andi", "arith.ori")) and not all(is_undef):
            e.m.world.notes.masks_undef = e.op or e.m.op
    terms = formula(e, *(e.theory.constant(t, 0) if x is UNDEF else x.term for x, t in zip(e.operands, e.types)))
    if e.op and not any(is_undef) and any(isinstance(operand, Blurred) for operand in e.operands):
        blur = blur_after(e.op, e.operands, partial(formula, e))
        if isinstance(blur, Bits) and isinstance(terms, Bits):
            return [Blurred.of(terms, blur, all_of(e.defined, *map(is_tame, e.operands)))]
    defined = all_of(e.defined, *(operand.defined for operand in e.operands))
    return [Scalar(term).only_if(defined) for term in (terms if isinstance(terms, tuple) else [terms])]


def _on_opaque_types(e: Evaluation, *terms: Term) -> tuple[Term, ...]:
    assert e.op
    if not ir.is_pure(e.op):
        raise ir.Unsupported(e.op.location, f"{e.op.name} on {e.op.operands[0].type}")
    return e.unknown_results(*terms, partial=True)
