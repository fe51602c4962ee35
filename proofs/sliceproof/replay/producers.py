"""Holds the producers of a rule to their declarations in a replay."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sliceproof_ref.interpreter import Array, Execution
from sliceproof_spec import ir
from sliceproof_spec.ops.rules import Producer, is_precondition, producer_of

from .oracle import Call, all_refine


def breaks_precondition(execution: Execution) -> bool:
    return bool(execution.stop and is_precondition(execution.stop))


def without_producers(execution: Execution) -> Execution:
    """A producer is no effect."""
    return replace(execution, effects=[effect for effect in execution.effects if not producer_of(effect.op)])


def keep_their_promises(calls: Sequence[Call]) -> bool:
    samples: dict[str, list[tuple[list[Array], list[Array]]]] = {}
    for call in calls:
        if (producer := producer_of(call.op)) is None or producer == Producer():
            continue
        results = [call.outputs[number] for number in range(len(call.op.results))]
        arguments, inits = call.arguments[: -len(results)], call.arguments[-len(results) :]
        if producer.returns_init_shape and any(a.data.shape != b.data.shape for a, b in zip(results, inits)):
            return False
        if producer.ignores_init:
            inits = [replace(init, defined=np.zeros_like(init.defined)) for init in inits]
        tensors = [a for a, v in zip(call.arguments, call.op.operands) if isinstance(v.type, ir.ShapedType)]
        if producer.elementwise and len({tensor.data.shape for tensor in tensors}) > 1:
            return False
        whole = [*arguments, *inits], results
        samples.setdefault(call.name, []).extend(_by_element(*whole) if producer.elementwise else [whole])
    return all(
        all_refine(high_results, low_results)
        for same_callee in samples.values()
        for low, low_results in same_callee
        for high, high_results in same_callee
        if all_refine(high, low)
    )


def _by_element(arguments: Sequence[Array], results: Sequence[Array]) -> Iterator[tuple[list[Array], list[Array]]]:
    for index in np.ndindex(results[0].data.shape):
        yield [_element(array, index) for array in arguments], [_element(array, index) for array in results]


def _element(array: Array, index: tuple[int, ...]) -> Array:
    at = index if array.data.shape else ()
    return Array(array.element, np.asarray(array.data[at]), np.asarray(array.defined[at]))
