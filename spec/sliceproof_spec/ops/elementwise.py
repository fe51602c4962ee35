"""Lifts a function on terms to an op on scalars, tensors and vectors, in which `undef` spreads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps

from .. import ir
from ..model.machine import Machine, Results
from ..model.overflow import as_index
from ..model.theory import Formula, Theory
from ..model.values import UNDEF, Scalar, Tensor
from ..smt.logic import Bool, Index, Int, Term, all_equal, all_of, any_of, as_int, exists, negate
from ..smt.symbols import BOOL, uninterpreted
from .registry import defines
from .unknown import op_key

_DIVISION = "any divisor is defined and not 0, and the quotient fits [division.allowed]"


@dataclass
class Evaluation:
    """One application of a scalar op, which may declare its result `undef` or itself UB."""

    m: Machine
    op: ir.Op
    operands: Sequence[Scalar]
    types: Sequence[ir.ScalarType]
    result_types: Sequence[ir.ScalarType]
    defined: Bool = True
    has_ub: Bool = False

    @property
    def theory(self) -> Theory:
        return self.m.world.theory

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
        name = f"{op_key(self.op)}{[*map(str, self.types)]}{[*map(str, self.result_types)]}"
        if partial:
            self.undef_if(uninterpreted(f"{name}.undef", BOOL, *terms))
        sorts = map(self.theory.sort, self.result_types)
        return tuple(uninterpreted(f"{name}.{number}", sort, *terms) for number, sort in enumerate(sorts))


def elementwise(*names: str) -> Callable[[Formula], Formula]:
    def register(formula: Formula) -> Formula:
        defines(*names)(wraps(formula)(lambda m, op: apply_elementwise(m, op, formula)))
        return formula

    return register


def apply_elementwise(m: Machine, op: ir.Op, formula: Formula) -> Results:
    operands = [m.observe(operand).tensor for operand in op.operands]
    types, result_types = ([ir.element_type(value.type) for value in side] for side in (op.operands, op.results))
    is_opaque = any(type.kind == "opaque" for type in (*types, *result_types))
    formula = _on_opaque_types if is_opaque else m.world.theory.formula_for(op, formula)
    if any(ir.is_memref(operand.type) for operand in op.operands):
        raise ir.Unsupported(op.location, f"{op.name} on a memref")
    shape = operands[0].shape if operands else ()
    agree = all_of(*(all_equal(shape, operand.shape) for operand in operands))
    m.require(agree, "its operands have one shape [elementwise.one_shape]")

    def evaluate(index: Index) -> tuple[list[Scalar], Bool]:
        elements = [operand.at(index) for operand in operands]
        if not m.is_target and any(element is UNDEF for element in elements):
            m.world.assume("the source's arithmetic on an element that it never initialised may give anything")
            if ir.is_masking(op) and not all(element is UNDEF for element in elements):
                m.world.notes.masks_undef = op
        e = Evaluation(m, op, elements, types, result_types)
        terms = formula(e, *(e.theory.constant(t, 0) if x is UNDEF else x.term for x, t in zip(elements, types)))
        defined = all_of(e.defined, *(element.defined for element in elements))
        return [Scalar(term).only_if(defined) for term in (terms if isinstance(terms, tuple) else [terms])], e.has_ub

    if not any(isinstance(result.type, ir.ShapedType) for result in op.results):
        results, has_ub = evaluate(())
        m.require(negate(has_ub), _DIVISION)
        return [*results]
    m.require(negate(exists(shape, lambda index: evaluate(index)[1])), _DIVISION)

    def result(number: int) -> Tensor:
        return Tensor.of(shape, lambda index: evaluate(index)[0][number])

    return [result(number) for number in range(len(op.results))]


def _on_opaque_types(e: Evaluation, *terms: Term) -> tuple[Term, ...]:
    if not ir.is_pure(e.op):
        raise ir.Unsupported(e.op.location, f"{e.op.name} on {e.op.operands[0].type}")
    return e.unknown_results(*terms, partial=True)
