"""Terms. An integer or a Boolean is a Z3 term, or a Python constant when nothing about it is symbolic.

Test a term with `is True` or `is False`: Z3 gives `if term:` a meaning of its own.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar, cast, overload

import z3

from . import calls, terms

Int: TypeAlias = int | z3.ArithRef
Bool: TypeAlias = bool | z3.BoolRef
Bits: TypeAlias = z3.BitVecRef
Float: TypeAlias = z3.FPRef
Term: TypeAlias = Int | Bits | Float
"""The value of a scalar."""
Integer = TypeVar("Integer", Int, Bits)
_Same = TypeVar("_Same", Bits, Float, Term)
_Any = TypeVar("_Any", Bool, Int, Term)
Index: TypeAlias = tuple[Int, ...]
Shape: TypeAlias = tuple[Int, ...]

_INT = z3.IntSort()
_LISTED_POINTS = 16
"""`exists` lists the points of a static shape up to this size, which spares the solver a quantifier."""


def identity(term: Term | Bool) -> object:
    """A hashable stand-in for a term. It is only good while the term is alive, as Z3 reuses addresses."""
    return ("term", term.ast.value) if isinstance(term, z3.AstRef) else term


def identical(left: Term | Bool, right: Term | Bool) -> bool:
    return left is right or identity(left) == identity(right)


def all_of(*conditions: Bool) -> Bool:
    return _connect(terms.conjunction, True, conditions)


def any_of(*conditions: Bool) -> Bool:
    return _connect(terms.disjunction, False, conditions)


def _connect(make: Callable[[Sequence[Bool]], Bool], neutral: bool, conditions: Iterable[Bool]) -> Bool:
    symbolic = {}
    for condition in conditions:
        if condition is not neutral:
            if isinstance(condition, bool):
                return condition
            symbolic[condition.ast.value] = condition
    return neutral if not symbolic else make(list(symbolic.values())) if len(symbolic) > 1 else symbolic.popitem()[1]


def negate(condition: Bool) -> Bool:
    return not condition if isinstance(condition, bool) else terms.negation(condition)


def implies(premise: Bool, conclusion: Bool) -> Bool:
    return True if identical(premise, conclusion) else any_of(negate(premise), conclusion)


def plainly_follows(conclusion: Bool, premise: Bool) -> bool:
    """Whether, in normal form, each part of the one conjunction is a part of the other."""
    wanted, given = simplify(conclusion), simplify(premise)
    if isinstance(wanted, bool) or isinstance(given, bool):
        return wanted is True
    return terms.conjuncts(wanted) <= terms.conjuncts(given)


def at_least_two(conditions: Iterable[Bool]) -> Bool:
    one: Bool = False
    two: Bool = False
    for condition in conditions:
        one, two = any_of(one, condition), any_of(two, all_of(one, condition))
    return two


@overload
def ite(condition: Bool, then: Bool, otherwise: Bool) -> Bool: ...  # type: ignore[overload-overlap]
@overload
def ite(condition: Bool, then: Int, otherwise: Int) -> Int: ...
@overload
def ite(condition: Bool, then: _Same, otherwise: _Same) -> _Same: ...
def ite(condition: Bool, then: Any, otherwise: Any) -> Any:
    if condition is True or identical(then, otherwise):
        return then
    if condition is False:
        return otherwise
    if isinstance(then, bool):
        return any_of(condition, otherwise) if then else all_of(negate(condition), otherwise)
    if isinstance(otherwise, bool):
        return implies(condition, then) if otherwise else all_of(condition, then)
    return terms.conditional(condition, then, otherwise)


def branches_of(term: Term) -> Iterator[z3.ArithRef | Bits | Float]:
    """The term, and if it is a choice, the same of each side."""
    pending, seen = [term], set()
    while pending:
        if not isinstance(each := pending.pop(), int) and identity(each) not in seen:
            seen.add(identity(each))
            pending += each.children()[1:] if each.kind() == z3.Z3_OP_ITE else []
            yield each


def equal(left: Term | Bool, right: Term | Bool) -> Bool:
    if isinstance(left, int) and isinstance(right, int):
        return left == right
    return identical(left, right) or terms.equality(left, right)


def all_equal(left: Sequence[Int], right: Sequence[Int]) -> Bool:
    return len(left) == len(right) and all_of(*map(equal, left, right))


@overload
def simplify(term: Bool) -> Bool: ...  # type: ignore[overload-overlap]
@overload
def simplify(term: Int) -> Int: ...
@overload
def simplify(term: _Same) -> _Same: ...
def simplify(term: Any) -> Any:
    """An equal term in normal form, so that `o + (i - o)` is `i`."""
    return term if isinstance(term, int) else terms.normal_form(term)


def substitute(term: _Any, olds: Sequence[Term | Bool], news: Sequence[Term | Bool]) -> _Any:
    """The term, with each of these subterms replaced at once."""
    if isinstance(term, int):
        return term
    return cast(_Any, terms.substitution(term, olds, news))


def replaced(term: _Any, olds: Sequence[Term | Bool], news: Sequence[Term | Bool]) -> _Any:
    """The same without simplifying, so that the rest keeps its form."""
    return term if isinstance(term, int) else cast(_Any, terms.replacement(term, olds, news))


def scale_and_shift(number: Int, factor: Int, offset: Int) -> Int:
    """`number * factor + offset`. Most factors are 1 and most offsets 0, and Z3 is slow to build even those."""
    scaled = number if identical(factor, 1) else 0 if identical(number, 0) else number * factor
    return scaled if identical(offset, 0) else offset if identical(scaled, 0) else scaled + offset


def sum_of(*numbers: Int) -> Int:
    return sum(numbers) if is_static(numbers) else terms.arithmetic(calls.add, numbers)


def product_of(*numbers: Int) -> Int:
    return math.prod(numbers) if is_static(numbers) else terms.arithmetic(calls.multiply, numbers)


def quotient(dividend: Int, divisor: Int) -> Int:
    """Rounds down for a positive divisor, is exact for a negative one that divides, and is arbitrary for 0."""
    if identical(divisor, 1):
        return dividend
    if isinstance(dividend, int) and isinstance(divisor, int):
        return (dividend - dividend % abs(divisor)) // divisor if divisor else 0
    return terms.division(dividend, divisor)


def remainder(dividend: Int, divisor: Int) -> Int:
    """What `quotient` leaves; never negative."""
    if identical(divisor, 1) or identical(divisor, 0):
        return 0
    return dividend % (abs(divisor) if isinstance(divisor, int) else divisor)


def ceil_quotient(dividend: Int, divisor: Int) -> Int:
    return quotient(dividend + divisor - 1, divisor)


def less(left: Int, right: Int) -> Bool:
    return left < right if isinstance(left, int) and isinstance(right, int) else terms.below(left, right, False)


def at_most(left: Int, right: Int) -> Bool:
    return left <= right if isinstance(left, int) and isinstance(right, int) else terms.below(left, right, True)


def minimum(left: Int, right: Int) -> Int:
    return ite(left <= right, left, right)


def maximum(left: Int, right: Int) -> Int:
    return ite(left >= right, left, right)


def is_static(numbers: Iterable[Term]) -> bool:
    return all(isinstance(number, int) for number in numbers)


def static(numbers: Iterable[Int | None]) -> tuple[int, ...]:
    """Numbers that are known to be static, as the sizes of a vector are."""
    found = tuple(numbers)
    assert all(isinstance(number, int) for number in found)
    return cast(tuple[int, ...], found)


def is_application(term: object) -> bool:
    """Whether it is a Z3 term with a `kind` and `children`, and so no quantifier."""
    return isinstance(term, z3.ExprRef) and calls.is_app(term.ast)


def is_constant(term: Term) -> bool:
    return isinstance(term, int | z3.BitVecNumRef | z3.FPNumRef)


def as_int(term: Term) -> Int:
    """The term of an `index`."""
    assert isinstance(term, int | z3.ArithRef)
    return term


def nonnegative(shape: Shape) -> Bool:
    return all_of(*(size >= 0 for size in shape))


def nonempty(shape: Shape) -> Bool:
    return all_of(*(size > 0 for size in shape))


def within(index: Index, shape: Shape) -> Bool:
    return all_of(*[bound for i, size in zip(index, shape) for bound in (at_most(0, i), less(i, size))])


def fresh_index(rank: int) -> Index:
    return tuple(terms.application(f"i!s{terms.next_serial()}", _INT, ()) for _ in range(rank))


def everywhere(shape: Shape, holds: Callable[[Index], Bool]) -> Bool:
    """Only to be proved: its index is free, so the solver can make it false exactly if some index fails."""
    index = fresh_index(len(shape))
    return implies(within(index, shape), holds(index))


def exists(shape: Shape, holds: Callable[[Index], Bool]) -> Bool:
    """Whether some index of the shape satisfies the condition."""
    index = fresh_index(len(shape))
    body = simplify(holds(index))
    if isinstance(body, bool) or not shape:
        return all_of(body, nonempty(shape))
    if is_static(shape) and math.prod(shape) <= _LISTED_POINTS:
        return any_of(*map(holds, itertools.product(*map(range, static(shape)))))
    # The first index is redundant, but is often the instance that the solver needs.
    first = all_of(nonempty(shape), holds((0,) * len(shape)))
    return any_of(first, z3.Exists(list(index), all_of(within(index, shape), body)))
