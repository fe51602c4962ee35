"""Z3's classes of terms, with their commonest methods made cheap. They build the same terms as Z3's own."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import z3

from . import calls


@lru_cache(maxsize=4096, typed=True)
def _constant(number: int) -> Any:
    return z3.BoolVal(number) if isinstance(number, bool) else z3.IntVal(number)


def lift(term: Any) -> Any:
    return _constant(term) if isinstance(term, int) else term


class Handle(z3.ExprRef):
    ctx = calls.CONTEXT
    ast: Any = None

    def __init__(self, ast: Any) -> None:
        if code := calls.error_code():
            raise z3.Z3Exception(z3.Z3_get_error_msg(self.ctx.ref(), code))
        calls.inc_ref(ast)
        self.ast = ast

    def __del__(self, release: Callable[[Any], None] = calls.dec_ref) -> None:
        """At exit, the modules and the context may go first."""
        if self.ast is not None and self.ctx.ctx is not None:
            release(self.ast)

    def kind(self) -> int:
        return super().kind() if (kind := calls.kind_of(self.ast)) is None else kind

    def children(self) -> list[Any]:
        return [
            handle(ast) if (handle := _class_of(ast)) else self.arg(number)
            for number, ast in enumerate(calls.operands_of(self.ast))
        ]


class Boolean(Handle, z3.BoolRef):
    pass


class BitVector(Handle, z3.BitVecRef):
    pass


class Floating(Handle, z3.FPRef):
    pass


def _operator(usual: Callable[[Any, Any], Any], make: Callable[[Any, Any], Any]) -> Any:
    """Z3's usual one converts any operand that is no integer."""

    def operate(self: Any, other: Any) -> Any:
        if type(other) is int:
            return make(self, _constant(other))
        return make(self, other) if isinstance(other, z3.ArithRef) else usual(self, other)

    return operate


class Number(Handle, z3.ArithRef):
    __add__ = _operator(z3.ArithRef.__add__, lambda a, b: Number(calls.add(2, calls.array((a, b)))))
    __radd__ = _operator(z3.ArithRef.__radd__, lambda b, a: Number(calls.add(2, calls.array((a, b)))))
    __sub__ = _operator(z3.ArithRef.__sub__, lambda a, b: Number(calls.subtract(2, calls.array((a, b)))))
    __rsub__ = _operator(z3.ArithRef.__rsub__, lambda b, a: Number(calls.subtract(2, calls.array((a, b)))))
    __mul__ = _operator(z3.ArithRef.__mul__, lambda a, b: Number(calls.multiply(2, calls.array((a, b)))))
    __rmul__ = _operator(z3.ArithRef.__rmul__, lambda b, a: Number(calls.multiply(2, calls.array((a, b)))))
    __mod__ = _operator(z3.ArithRef.__mod__, lambda a, b: Number(calls.modulo(a.ast, b.ast)))
    __lt__ = _operator(z3.ArithRef.__lt__, lambda a, b: Boolean(calls.less(a.ast, b.ast)))
    __le__ = _operator(z3.ArithRef.__le__, lambda a, b: Boolean(calls.at_most(a.ast, b.ast)))
    __gt__ = _operator(z3.ArithRef.__gt__, lambda a, b: Boolean(calls.greater(a.ast, b.ast)))
    __ge__ = _operator(z3.ArithRef.__ge__, lambda a, b: Boolean(calls.at_least(a.ast, b.ast)))


class Numeral(Number, z3.IntNumRef):
    def as_long(self) -> int:
        return int(calls.digits(self.ast))


BY_SORT: dict[int, type[Handle]] = {
    z3.Z3_BOOL_SORT: Boolean,
    z3.Z3_INT_SORT: Number,
    z3.Z3_BV_SORT: BitVector,
    z3.Z3_FLOATING_POINT_SORT: Floating,
}


def _class_of(ast: Any) -> type[Handle] | None:
    """`None` where Z3 may have a more special one."""
    kind, sort = calls.ast_kind(ast), calls.sort_kind(calls.sort_of(ast))
    if kind == z3.Z3_NUMERAL_AST and sort == z3.Z3_INT_SORT:
        return Numeral
    return BY_SORT.get(sort) if kind == z3.Z3_APP_AST and sort != z3.Z3_FLOATING_POINT_SORT else None


def class_like(term: Any) -> type[Handle]:
    """For other terms of the same sort."""
    return BY_SORT[calls.sort_kind(calls.sort_of(term.ast))]
