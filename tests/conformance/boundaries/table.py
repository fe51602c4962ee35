"""The form of a literal case: a small function, and what it gives on a few inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sliceproof_spec import ir
from tests.refimpl.interpreter.programs import function

UB, UNSUPPORTED, DOUBT, STOPS = "UB", "unsupported", "doubt", "stops"
"""A `DOUBT` is a run to which the encoding gives a meaning, but on which no proof may rest."""
_ = None
"""An `undef` element."""

T, T2, T3 = "tensor<?xi8>", "tensor<?x?xi8>", "tensor<?x?x?xi8>"
M, M2 = "memref<?xi8>", "memref<?x?xi8>"
S, S2, S3 = (f"memref<{'?x' * rank}i8, strided<[{', '.join('?' * rank)}], offset: ?>>" for rank in (1, 2, 3))


def shaped(*shape: int) -> dict[str, Any]:
    """Holds 1, 2, 3 and so on."""
    return {"shape": list(shape), "data": list(range(1, int(np.prod(shape)) + 1))}


def placed(form: dict[str, Any], offset: int, *strides: int) -> dict[str, Any]:
    return form | {"offset": offset, "strides": list(strides)}


def _form(input: Any) -> Any:
    if not isinstance(input, list):
        return input
    array = np.array(input, object)
    return {"shape": list(array.shape), "data": array.ravel().tolist()}


@dataclass(frozen=True, eq=False)
class Boundary:
    name: str
    parameters: str
    body: str
    """It may use `%c0` to `%c4`."""
    table: Sequence[Sequence[Any]]
    """A row has the inputs, and then a list of the results and the memref arguments' contents, or else a word."""
    others: str = ""
    vscale: int = 1

    @cached_property
    def function(self) -> ir.Op:
        return function(self.parameters, self.body, self.others)

    @property
    def rows(self) -> list[tuple[list[Any], Any]]:
        return [([*map(_form, inputs)], expected) for *inputs, expected in self.table]
