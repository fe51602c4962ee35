"""Builds the commonest Z3 terms through its C interface: the Python operators cost many times the solving."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, cast

import z3

from . import calls
from .calls import CONTEXT, array
from .handles import BY_SORT, Boolean, Handle, Number, class_like, lift

_SUMS_OF_MONOMIALS = z3.args2params((), {"som": True, "sort_sums": True}, CONTEXT)
_TRUTHS = {z3.Z3_L_TRUE: True, z3.Z3_L_FALSE: False}
_MOST_REMEMBERED = 2**16
_SERIALS = count()


def _remembered(compute: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """By the term's address. Keeping the term keeps its address from being reused."""
    answers: dict[int, tuple[Any, Any]] = {}

    def recall(term: Any) -> Any:
        if (known := answers.get(term.ast.value)) is None:
            if len(answers) > _MOST_REMEMBERED:
                answers.clear()
            known = answers[term.ast.value] = term, compute(term)
        return known[1]

    return recall


def next_serial() -> int:
    """Each fresh symbol has one in its name, after `!s`."""
    return next(_SERIALS)


def _unseen(roots: Sequence[Any], seen: set[int]) -> Iterator[tuple[Any, int | None, list[Any]]]:
    """The bare AST of each subterm outside quantifiers, with its kind and its operands."""
    pending = [root.ast for root in roots]
    while pending:
        if (ast := pending.pop()).value not in seen:
            seen.add(ast.value)
            pending += (operands := calls.operands_of(ast))
            yield ast, calls.kind_of(ast), operands


@_remembered
def serials(term: Any) -> frozenset[int]:
    """Printing is slow, so only quantifiers are printed."""
    texts = (
        calls.text_of(ast) if kind is None else calls.name_of(ast)
        for ast, kind, _ in _unseen([term], set())
        if kind in (None, z3.Z3_OP_UNINTERPRETED)
    )
    return frozenset(map(int, re.findall(r"!s(\d+)", " ".join(texts))))


def conjunction(terms: Sequence[Any]) -> z3.BoolRef:
    return Boolean(calls.and_(len(terms), array(terms)))


def conjuncts(term: Any) -> set[int]:
    """Their addresses, which are only good while the term is alive."""
    is_conjunction = calls.kind_of(term.ast) == z3.Z3_OP_AND
    return {ast.value for ast in (calls.operands_of(term.ast) if is_conjunction else [term.ast])}


def disjunction(terms: Sequence[Any]) -> z3.BoolRef:
    return Boolean(calls.or_(len(terms), array(terms)))


def negation(term: Any) -> z3.BoolRef:
    return Boolean(calls.not_(term.ast))


def _are_mixed(left: Any, right: Any) -> bool:
    """Whether one is a bit-vector, and the other a number that Z3's operators would turn into one."""
    return isinstance(left, z3.BitVecRef) != isinstance(right, z3.BitVecRef)


def _relation(make: Callable[..., Any], left: Any, right: Any) -> z3.BoolRef:
    left, right = lift(left), lift(right)
    return Boolean(make(left.ast, right.ast))


def below(left: Any, right: Any, or_equal: bool) -> z3.BoolRef:
    if isinstance(left, z3.BitVecRef) or isinstance(right, z3.BitVecRef):
        return cast(z3.BoolRef, left <= right if or_equal else left < right)
    return _relation(calls.at_most if or_equal else calls.less, left, right)


def division(left: Any, right: Any) -> z3.ArithRef:
    if isinstance(left, z3.BitVecRef) or isinstance(right, z3.BitVecRef):
        return cast(z3.ArithRef, left / right)
    left, right = lift(left), lift(right)
    return Number(calls.divide(left.ast, right.ast))


def arithmetic(make: Callable[..., Any], operands: Sequence[Any]) -> z3.ArithRef:
    lifted = [lift(each) for each in operands]
    return Number(make(len(lifted), array(lifted)))


def equality(left: Any, right: Any) -> z3.BoolRef:
    return left == right if _are_mixed(left, right) else _relation(calls.equal, left, right)


def conditional(condition: Any, then: Any, otherwise: Any) -> Any:
    if _are_mixed(then, otherwise):
        return z3.If(condition, then, otherwise)
    then, otherwise = lift(then), lift(otherwise)
    return class_like(then)(calls.ite(condition.ast, then.ast, otherwise.ast))


def application(name: str, sort: Any, arguments: Sequence[Any]) -> Any:
    """Of the uninterpreted function with this name and these sorts."""
    terms, handle = [lift(argument) for argument in arguments], BY_SORT[calls.sort_kind(sort.ast)]
    domain = (z3.Sort * len(terms))(*[calls.sort_of(term.ast) for term in terms])
    function = Handle(calls.function(calls.symbol(name.encode()), len(terms), domain, sort.ast))  # keeps it alive
    return handle(calls.apply(function.ast, len(terms), array(terms)))


class Walk:
    """Visits each subterm once, however often it is asked. It does not enter quantifiers."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._roots: list[Any] = []
        """Keeping them keeps the addresses from being reused."""

    def new_applications(self, roots: Sequence[Any]) -> Iterator[tuple[str, list[Any]]]:
        """The name and the arguments of each application of an uninterpreted function."""
        roots = [root for root in roots if not isinstance(root, int) and root.ast.value not in self._seen]
        self._roots += roots
        for ast, kind, operands in _unseen(roots, self._seen):
            if operands and kind == z3.Z3_OP_UNINTERPRETED:
                arguments = Handle(ast).children()
                yield calls.name_of(ast), [a.as_long() if isinstance(a, z3.IntNumRef) else a for a in arguments]


def _simplified(term: Any) -> Any:
    return class_like(term)(calls.simplify(term.ast, _SUMS_OF_MONOMIALS.params))


@_remembered
def normal_form(term: Any) -> Any:
    """A Python constant where the term is a constant integer or Boolean."""
    if not isinstance(term, z3.BoolRef | z3.ArithRef):
        return z3.simplify(term)
    if isinstance(form := _simplified(term), z3.BoolRef):
        return _TRUTHS.get(calls.bool_value(form.ast), form)
    return int(calls.digits(form.ast)) if calls.is_numeral(form.ast) else form


def replacement(term: Any, olds: Sequence[Any], news: Sequence[Any]) -> Any:
    lifted = [lift(new) for new in news]
    return class_like(term)(calls.substitute(term.ast, len(olds), array(olds), array(lifted)))


def substitution(term: Any, olds: Sequence[Any], news: Sequence[Any]) -> Any:
    """With every sum of integers in normal form, as `normal_form` has it."""
    result = replacement(term, olds, news)
    return normal_form(result) if isinstance(result, z3.BoolRef | z3.ArithRef) else _simplified(result)
