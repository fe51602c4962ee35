"""Plays the unknown ops in a replay, as one monotone function of their operands for both programs."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from sliceproof_ref.interpreter import Array, Oracle
from sliceproof_ref.interpreter.arrays import dtype_of
from sliceproof_spec import ir
from sliceproof_spec.ops.unknown import signature


def refines(target: Array, source: Array) -> bool:
    if target.data.shape != source.data.shape:
        return False
    return not np.count_nonzero(source.defined & ~(target.defined & target.same(source)))


def all_refine(targets: Sequence[Array], sources: Sequence[Array]) -> bool:
    return all(map(refines, targets, sources))


@dataclass(frozen=True, eq=False)
class Call:
    op: ir.Op
    name: str
    key: Hashable
    arguments: list[Array]
    outputs: dict[int, Array]
    """By result number, and then, counting on, the new contents of a memref by operand number."""

    def is_refined_by(self, other: "Call") -> bool:
        if self.identity is not None and self.identity == other.identity:
            return True
        return self.key == other.key and all_refine(other.arguments, self.arguments)

    @cached_property
    def identity(self) -> Hashable | None:
        """Equal for equal operands, or `None` if some are `undef` or NaNs. Calls that have one relate only if equal."""
        if any(np.count_nonzero(~each.defined | (each.data != each.data)) for each in self.arguments):
            return None
        return self.key, tuple((each.data.shape, each.data.tobytes()) for each in self.arguments)


class UnknownOps:
    def __init__(self, blanked: Collection[Hashable] = (), vscale: int = 1) -> None:
        """The ops of the `blanked` keys answer `undef`."""
        self._blanked, self._vscale = blanked, vscale
        self.calls: list[Call] = []
        self._signature = cache(signature)
        self._by_identity: dict[Hashable | None, list[Call]] = {}

    def _related(self, call: Call) -> list[Call]:
        """The calls that may refine it, or be refined by it. A long loop makes too many to try all."""
        if call.identity is None:
            return self.calls
        equal = self._by_identity.get(call.identity, [])
        return [*equal[:1], *equal[-1:], *self._by_identity.get(None, [])]

    def oracle(self, proposals: Sequence[tuple[ir.Op, list[Array]]]) -> Oracle:
        """Answers with the next proposal, as far as the calls so far allow."""
        waiting = list(proposals)

        def answer(op: ir.Op, name: str, arguments: list[Array]) -> list[Array]:
            turn = next((number for number, (proposer, _) in enumerate(waiting) if proposer is op), None)
            outputs = _neutral_outputs(op, arguments, self._vscale)
            if turn is not None:
                for (slot, neutral), proposed in zip(list(outputs.items()), waiting.pop(turn)[1]):
                    fits = slot < len(op.results) or proposed.data.shape == neutral.data.shape
                    outputs[slot] = proposed if fits else neutral
            call = Call(op, name, self._signature(op, tuple(each.data.ndim for each in arguments)), arguments, outputs)
            if call.key in self._blanked:
                outputs |= {slot: replace(each, defined=np.zeros_like(each.defined)) for slot, each in outputs.items()}
            for earlier in self._related(call):
                is_below, is_above = call.is_refined_by(earlier), earlier.is_refined_by(call)
                for slot in outputs.keys() & earlier.outputs.keys():
                    if is_below:
                        outputs[slot] = _reduced(earlier.outputs[slot], outputs[slot])
                    if is_above:
                        outputs[slot] = _completed(earlier.outputs[slot], outputs[slot])
            self.calls.append(call)
            self._by_identity.setdefault(call.identity, []).append(call)
            return list(outputs.values())

        return answer

    @property
    def is_monotone(self) -> bool:
        return all(
            refines(high.outputs[slot], low.outputs[slot])
            for low in self.calls
            for high in self._related(low)
            if low is not high and low.is_refined_by(high)
            for slot in low.outputs.keys() & high.outputs.keys()
        )


def _neutral_outputs(op: ir.Op, arguments: Sequence[Array], vscale: int) -> dict[int, Array]:
    """Zeros for the results, and the memrefs as they are."""
    outputs = {}
    for number, result in enumerate(op.results):
        element = ir.element_type(result.type)
        shape = [size or 0 for size in result.type.shape or ()] if isinstance(result.type, ir.ShapedType) else []
        if ir.is_scalable(result.type):
            shape = list(result.shaped_type.sizes_at(vscale))
        data = np.zeros(shape, dtype_of(element))
        outputs[number] = Array(element, data, np.ones(shape, bool))
    return outputs | {len(op.results) + number: arguments[number] for number in ir.written_buffers(op)}


def _reduced(known: Array, proposed: Array) -> Array:
    if known.data.shape != proposed.data.shape:
        return known
    return Array(known.element, known.data, known.defined & proposed.defined)


def _completed(known: Array, proposed: Array) -> Array:
    if known.data.shape != proposed.data.shape:
        return known
    return Array(known.element, np.where(known.defined, known.data, proposed.data), known.defined | proposed.defined)
