"""Runs the interpreter with made-up answers for the unknown ops."""

import itertools
from collections.abc import Sequence

import numpy as np

from sliceproof_ref.interpreter import JSON, Array, Execution, execute, from_json
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair


def pair_of(source: str, target: str) -> Pair:
    return Pair(*(ir.parse(text).functions["@f"] for text in (source, target)))


def interpret(function: ir.Op, inputs: Sequence[JSON], vscale: int = 1) -> Execution:
    """An answer depends only on how many came before it, so it is monotone in the operands."""
    numbers = itertools.count(1)

    def counting(element: ir.ScalarType, shape: Sequence[int]) -> Array:
        data = [next(numbers) % 100 for _ in np.ndindex(*shape)]
        stored = np.array(data, from_json(0, element).data.dtype).reshape(shape)
        return Array(element, stored, np.ones(shape, bool))

    def oracle(op: ir.Op, name: str, arguments: list[Array]) -> list[Array]:
        results = [counting(ir.element_type(r.type), getattr(r.type, "shape", ())) for r in op.results]
        buffers = [array for operand, array in zip(op.operands, arguments) if ir.is_memref(operand.type)]
        return results + [counting(array.element, array.data.shape) for array in buffers]

    return execute(function, inputs, oracle=oracle, vscale=vscale)
