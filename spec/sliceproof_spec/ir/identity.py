"""What tells two symbols apart besides their own texts: where their names lead, and which attributes they share."""

import io
import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from iree.compiler import ir

from .graph import Op
from .queries import ancestors
from .symbols import referenced

_DISTINCT = re.compile(r"distinct\[(\d+)\]")


class Definition(NamedTuple):
    """Equal for two symbols only if they, and all that they lead to, are alike."""

    texts: tuple[str, ...]
    depths: tuple[int, ...]
    shared: Hashable


def definition(symbol: Op) -> Definition:
    texts = referenced(symbol)
    shared = distinct_numbers([[*texts]]) if any("distinct[" in text for text in texts.values()) else ()
    return Definition(tuple(texts.values()), depths(symbol, texts), shared)


def depths(user: Op, symbols: Iterable[Op]) -> tuple[int, ...]:
    """How many modules further out each is. That decides which of two of one name an op means."""
    return tuple(len([*ancestors(user)]) - len([*ancestors(symbol)]) for symbol in symbols)


def has_distinct_attributes(function: Op) -> bool:
    """Whether it may lead to more than one. The printer numbers them anew each time, so no text tells them apart."""
    texts = [*referenced(function).values(), *_attributes_of(_scopes(function))]
    return sum(len(set(_DISTINCT.findall(text))) for text in texts if "distinct[" in text) > 1


def distinct_numbers(groups: Iterable[list[Op]]) -> tuple[tuple[str, ...], ...]:
    """The distinct attributes in each group of symbols and on its modules, numbered as they first occur in any."""
    state, found = None, []
    for group in groups:
        state = state or ir.AsmState(group[0].module.op.raw, use_local_scope=True)
        printed = io.StringIO()
        for op in (*group, *filter(_has_a_distinct_attribute, _scopes(group[0]))):
            op.raw.print(state, printed)
        found.append(tuple(_DISTINCT.findall(printed.getvalue())))
    return tuple(found)


def _scopes(symbol: Op) -> list[Op]:
    return list(ancestors(symbol))[1:]


def _attributes_of(scopes: Iterable[Op]) -> list[str]:
    return [text for scope in scopes for text in scope.attribute_texts.values()]


def _has_a_distinct_attribute(scope: Op) -> bool:
    return any("distinct[" in text for text in _attributes_of([scope]))
