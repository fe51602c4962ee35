"""Integer linear forms over unknowns of any hashable kind."""

from collections.abc import Hashable
from dataclasses import dataclass


@dataclass(frozen=True)
class Linear:
    """`constant`, plus each unknown times its coefficient. No coefficient is 0, so equal forms compare equal."""

    constant: int = 0
    terms: frozenset[tuple[Hashable, int]] = frozenset()

    @classmethod
    def unknown(cls, name: Hashable) -> "Linear":
        return cls(0, frozenset({(name, 1)}))

    @property
    def number(self) -> int | None:
        """Its value, if it has no unknowns."""
        return None if self.terms else self.constant

    def __add__(self, other: "Linear") -> "Linear":
        terms = dict(self.terms)
        for name, coefficient in other.terms:
            terms[name] = terms.get(name, 0) + coefficient
        return Linear(self.constant + other.constant, frozenset(term for term in terms.items() if term[1]))

    def __sub__(self, other: "Linear") -> "Linear":
        return self + other.scaled(-1)

    def scaled(self, factor: int) -> "Linear":
        terms = frozenset((name, coefficient * factor) for name, coefficient in self.terms if factor)
        return Linear(self.constant * factor, terms)

    def times(self, other: "Linear") -> "Linear | None":
        """The product, if it is linear."""
        if other.number is not None:
            return self.scaled(other.number)
        return None if self.number is None else other.scaled(self.number)


ONE = Linear(1)
