"""Builds the commonest Z3 terms through its C interface: the Python operators cost many times the solving."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, cast

import z3

_CONTEXT = z3.main_ctx()
_HANDLE = _CONTEXT.ref()
_SUMS_OF_MONOMIALS = z3.args2params((), {"som": True, "sort_sums": True}, _CONTEXT)
_MOST_REMEMBERED = 2**16
_SERIALS = count()
_normal_forms: dict[int, tuple[Any, Any]] = {}
"""By address. Keeping the term keeps its address from being reused."""


@lru_cache(maxsize=4096, typed=True)
def _constant(number: int) -> Any:
    return z3.BoolVal(number) if isinstance(number, bool) else z3.IntVal(number)


def _lift(term: Any) -> Any:
    return _constant(term) if isinstance(term, int) else term


def _array(terms: Sequence[Any]) -> Any:
    return (z3.Ast * len(terms))(*(term.ast for term in terms))


def _wrapper(term: Any) -> Any:
    """The class for other terms of the same sort."""
    return next(kind for kind in (z3.BoolRef, z3.ArithRef, z3.BitVecRef, z3.FPRef) if isinstance(term, kind))


def next_serial() -> int:
    """Each fresh symbol has one in its name, after `!s`."""
    return next(_SERIALS)


def conjunction(terms: Sequence[Any]) -> z3.BoolRef:
    return z3.BoolRef(z3.Z3_mk_and(_HANDLE, len(terms), _array(terms)), _CONTEXT)


def conjuncts(term: Any) -> set[int]:
    """Their addresses, which are only good while the term is alive."""
    if not z3.is_and(term):
        return {term.ast.value}
    return {z3.Z3_get_app_arg(_HANDLE, term.ast, number).value for number in range(term.num_args())}


def disjunction(terms: Sequence[Any]) -> z3.BoolRef:
    return z3.BoolRef(z3.Z3_mk_or(_HANDLE, len(terms), _array(terms)), _CONTEXT)


def negation(term: Any) -> z3.BoolRef:
    return z3.BoolRef(z3.Z3_mk_not(_HANDLE, term.ast), _CONTEXT)


def _are_mixed(left: Any, right: Any) -> bool:
    """Whether one is a bit-vector, and the other a number that Z3's operators would turn into one."""
    return isinstance(left, z3.BitVecRef) != isinstance(right, z3.BitVecRef)


def _relation(make: Callable[..., Any], left: Any, right: Any) -> z3.BoolRef:
    left, right = _lift(left), _lift(right)
    return z3.BoolRef(make(_HANDLE, left.ast, right.ast), _CONTEXT)


def below(left: Any, right: Any, or_equal: bool) -> z3.BoolRef:
    if isinstance(left, z3.BitVecRef) or isinstance(right, z3.BitVecRef):
        return cast(z3.BoolRef, left <= right if or_equal else left < right)
    return _relation(z3.Z3_mk_le if or_equal else z3.Z3_mk_lt, left, right)


def division(left: Any, right: Any) -> z3.ArithRef:
    if isinstance(left, z3.BitVecRef) or isinstance(right, z3.BitVecRef):
        return cast(z3.ArithRef, left / right)
    left, right = _lift(left), _lift(right)
    return z3.ArithRef(z3.Z3_mk_div(_HANDLE, left.ast, right.ast), _CONTEXT)


def arithmetic(make: Callable[..., Any], operands: Sequence[Any]) -> z3.ArithRef:
    lifted = [_lift(each) for each in operands]
    return z3.ArithRef(make(_HANDLE, len(lifted), _array(lifted)), _CONTEXT)


def equality(left: Any, right: Any) -> z3.BoolRef:
    return left == right if _are_mixed(left, right) else _relation(z3.Z3_mk_eq, left, right)


def conditional(condition: Any, then: Any, otherwise: Any) -> Any:
    if _are_mixed(then, otherwise):
        return z3.If(condition, then, otherwise)
    then, otherwise = _lift(then), _lift(otherwise)
    return _wrapper(then)(z3.Z3_mk_ite(_HANDLE, condition.ast, then.ast, otherwise.ast), _CONTEXT)


def application(name: str, sort: Any, arguments: Sequence[Any]) -> Any:
    """Of the uninterpreted function with this name and these sorts."""
    terms = [_lift(argument) for argument in arguments]
    domain = (z3.Sort * len(terms))(*(z3.Z3_get_sort(_HANDLE, term.ast) for term in terms))
    symbol = z3.Z3_mk_string_symbol(_HANDLE, name)
    function = z3.FuncDeclRef(z3.Z3_mk_func_decl(_HANDLE, symbol, len(terms), domain, sort.ast), _CONTEXT)
    return _BY_SORT[type(sort)](z3.Z3_mk_app(_HANDLE, function.ast, len(terms), _array(terms)), _CONTEXT)


_BY_SORT = {
    z3.BoolSortRef: z3.BoolRef,
    z3.ArithSortRef: z3.ArithRef,
    z3.BitVecSortRef: z3.BitVecRef,
    z3.FPSortRef: z3.FPRef,
}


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
        pending = [root.ast for root in roots]
        while pending:
            if (ast := pending.pop()).value in self._seen:
                continue
            self._seen.add(ast.value)
            if z3.Z3_is_app(_HANDLE, ast) and (count := z3.Z3_get_app_num_args(_HANDLE, ast)):
                pending += (z3.Z3_get_app_arg(_HANDLE, ast, number) for number in range(count))
                if z3.Z3_get_decl_kind(_HANDLE, z3.Z3_get_app_decl(_HANDLE, ast)) == z3.Z3_OP_UNINTERPRETED:
                    term = z3.ExprRef(ast, _CONTEXT)
                    yield term.decl().name(), [a.as_long() if z3.is_int_value(a) else a for a in term.children()]


def normal_form(term: Any) -> Any:
    """A Python constant where the term is a constant integer or Boolean."""
    if (known := _normal_forms.get(term.ast.value)) is not None:
        return known[1]
    if len(_normal_forms) > _MOST_REMEMBERED:
        _normal_forms.clear()
    if isinstance(term, z3.BoolRef | z3.ArithRef):
        form = _wrapper(term)(z3.Z3_simplify_ex(_HANDLE, term.ast, _SUMS_OF_MONOMIALS.params), _CONTEXT)
        if isinstance(form, z3.BoolRef):
            form = {z3.Z3_L_TRUE: True, z3.Z3_L_FALSE: False}.get(z3.Z3_get_bool_value(_HANDLE, form.ast), form)
        elif z3.Z3_is_numeral_ast(_HANDLE, form.ast):
            form = int(z3.Z3_get_numeral_string(_HANDLE, form.ast))
    else:
        form = z3.simplify(term)
    _normal_forms[term.ast.value] = term, form
    return form


def replacement(term: Any, olds: Sequence[Any], news: Sequence[Any]) -> Any:
    lifted = [_lift(new) for new in news]
    return _wrapper(term)(z3.Z3_substitute(_HANDLE, term.ast, len(olds), _array(olds), _array(lifted)), _CONTEXT)


def substitution(term: Any, olds: Sequence[Any], news: Sequence[Any]) -> Any:
    """With every sum of integers in normal form, as `normal_form` has it."""
    result = replacement(term, olds, news)
    if isinstance(result, z3.BoolRef | z3.ArithRef):
        return normal_form(result)
    return _wrapper(term)(z3.Z3_simplify_ex(_HANDLE, result.ast, _SUMS_OF_MONOMIALS.params), _CONTEXT)
