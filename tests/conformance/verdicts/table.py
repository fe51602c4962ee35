"""The form of a case: two bodies of one function, and the verdict on replacing the first with the second."""

import re
from dataclasses import dataclass

import sliceproof
from sliceproof import Result, Source

T, M = "tensor<1xi8>", "memref<1xi8>"
_PRELUDE = """%c0 = arith.constant 0 : index %c1 = arith.constant 1 : index %zero = arith.constant 0 : i8
%undef = ub.poison : i8"""
ZERO = "return %zero : i8"


def zero_if_defined(name: str) -> str:
    """So it refines `ZERO` exactly where the value is defined."""
    return f"%difference = arith.subi {name}, {name} : i8 return %difference : i8"


@dataclass(frozen=True)
class Rewrite:
    name: str
    verdict: str
    parameters: str
    source: str
    """It may use `%c0`, `%c1`, `%zero` and `%undef`. Its `return`, if any, gives the result types."""
    target: str
    others: str = ""
    in_target: tuple[str, str] = ("", "")
    """A replacement throughout the text of the target."""
    is_rule: bool = False

    def _function(self, name: str, body: str) -> str:
        returned = re.search(r"\breturn [^:]*:(.*)\Z", body)
        types, ending = (returned[1], "") if returned else ("", "return")
        return f"func.func @{name}({self.parameters}) -> ({types}) {{\n{_PRELUDE}\n{body}\n{ending} }}\n"

    @property
    def texts(self) -> tuple[str, str]:
        source, target = (self._function("f", body) + self.others for body in (self.source, self.target))
        return source, target.replace(*self.in_target)

    def judged(self) -> Result:
        if self.is_rule:
            text = self._function("src", self.source) + self._function("tgt", self.target) + self.others
            (result,) = sliceproof.prove(Source(text))
            return result
        (result,) = sliceproof.compare(*map(Source, self.texts))
        return result
