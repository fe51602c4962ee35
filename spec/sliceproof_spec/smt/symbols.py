"""Uninterpreted functions, and what is known of them."""

import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias, overload

import z3

from . import calls, terms
from .logic import Bool, Int, Term

Sort: TypeAlias = z3.SortRef
BOOL, INT = z3.BoolSort(), z3.IntSort()
Axiom: TypeAlias = Callable[..., Bool]
"""What holds of a function at the arguments that it is given."""


def fresh_name(prefix: str) -> str:
    return f"{spelled(prefix)}!s{terms.next_serial()}"


def serials_in(*parts: Term | Bool) -> set[int]:
    """Those of the fresh symbols that these mention. A later symbol has a greater one."""
    return {serial for part in parts if not isinstance(part, int) for serial in terms.serials(part)}


@lru_cache(maxsize=4096)
def spelled(name: str) -> str:
    """A name that SMT-LIB can spell, however odd the op's attributes are."""
    plain = re.sub(r"[^\w.!?]+", "_", name, flags=re.ASCII)
    return name if plain == name else f"_{plain[:40]}{hashlib.sha256(name.encode()).hexdigest()[:16]}"


@overload
def uninterpreted(name: str, sort: z3.BoolSortRef, *arguments: Term | Bool) -> z3.BoolRef: ...  # type: ignore[overload-overlap]
@overload
def uninterpreted(name: str, sort: z3.ArithSortRef, *arguments: Term | Bool) -> Int: ...
@overload
def uninterpreted(name: str, sort: z3.BitVecSortRef, *arguments: Term | Bool) -> z3.BitVecRef: ...
@overload
def uninterpreted(name: str, sort: Sort, *arguments: Term | Bool) -> Term: ...
def uninterpreted(name: str, sort: Sort, *arguments: Term | Bool) -> Term | Bool:
    term: Term = terms.application(spelled(name), sort, arguments)
    return term


def fresh_bool(name: str) -> z3.BoolRef:
    return uninterpreted(fresh_name(name), BOOL)


def symbol_of(term: Term) -> str | None:
    """The uninterpreted function that the term applies, if any."""
    return None if isinstance(term, int) or term.kind() != z3.Z3_OP_UNINTERPRETED else calls.name_of(term.ast)


class Axioms:
    """A function's axioms are instantiated wherever a query applies it, so building a term adds no fact."""

    def __init__(self) -> None:
        self._instances: list[Bool] = []
        self._declared: dict[tuple[str, str], tuple[Axiom, int]] = {}
        """By symbol and topic, each with the number of applications that it has met."""
        self._applications: defaultdict[str, list[Sequence[Term]]] = defaultdict(list)
        self._walk = terms.Walk()

    def declare(self, name: str, arity: int, topic: str, axiom: Axiom) -> None:
        """A second axiom on one topic must be the same as the first."""
        if arity:
            self._declared.setdefault((spelled(name), topic), (axiom, 0))
        else:
            self._instances.append(axiom())

    def instances(self, formulas: Sequence[Bool]) -> list[Bool]:
        """Those that these formulas call for, or earlier ones did."""
        pending = [*formulas, *self._instances] if self._declared else []
        while pending:
            for name, arguments in self._walk.new_applications(pending):
                self._applications[name].append(arguments)
            pending = []
            for key, (axiom, met) in list(self._declared.items()):
                self._declared[key] = axiom, len(self._applications[key[0]])
                pending += itertools.starmap(axiom, self._applications[key[0]][met:])
            self._instances += pending
        return list(self._instances)
