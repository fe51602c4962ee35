"""Structured `linalg` ops, through their generic form.

All parallel points run at once, as lanes, while the reduction loops run in order. A payload that cannot take lanes
runs one point at a time.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Mask, Shape, dtype_of
from ..elements import Elements
from ..layouts import Strided
from ..limits import check_size
from ..machine import Machine
from ..memory import Hazard, pushed
from ..payloads import is_lanewise, run_payload
from ..races import Claims
from ..registry import STRUCTURED, implements
from ..shapes import require_in_bounds
from ..signals import Refusal, UndefinedBehaviour
from ..values import Buffer, Loan, Memref, Runtime, Tensor
from .affine import evaluate

Step = tuple[int | slice, ...]
"""The iterations that run together: for each loop, one counter or all."""


class _Loops:
    """The iteration space. Arrays over it have an axis for each loop, of size 1 where they do not vary."""

    def __init__(self, extents: Shape) -> None:
        self.extents = extents
        self.counters: Sequence[Data] = np.indices(extents, sparse=True)

    def numbers(self, counters: Sequence[Data], dims: Collection[int]) -> Data:
        """Number the iterations from 1, telling apart only those that differ in one of these loops."""
        space = Strided.row_major(tuple(self.extents[dim] for dim in dims))
        return space.locate([counters[dim] for dim in dims], base=-1)

    def steps(self, in_order: Collection[int]) -> Iterator[Step]:
        choices: list[Sequence[int | slice]] = [
            range(extent) if dim in in_order else [slice(None)] for dim, extent in enumerate(self.extents)
        ]
        return product(*choices)


def _at(array: Data, step: Step) -> Data:
    return np.asarray(
        array[tuple(0 if size == 1 and isinstance(at, int) else at for at, size in zip(step, array.shape))]
    )


class _Operand:
    """An operand, with the cell (or for a tensor, the row-major position) that each iteration accesses."""

    def __init__(self, machine: Machine, op: ir.Op, value: ir.Value, map: ir.AffineMap, loops: _Loops) -> None:
        self.content = machine.valid(value)
        self._memory = machine.memory
        used = {dim for expr in map.results for dim in ir.inputs_of(expr)}
        sizes = tuple(extent if dim in used else 1 for dim, extent in enumerate(loops.extents))
        check_size(sizes)
        counters = [Elements.index(counter) for counter in loops.counters]
        index = [evaluate(machine, op, expr, counters).data for expr in map.results]
        if not all(isinstance(expr, ir.AffineInput) for expr in map.results):
            require_in_bounds(machine, value, index)
        if isinstance(self.content, Memref):
            self.buffer: Buffer | None = self.content.buffer
            cells = self.content.cells_at(index)
        else:
            self.buffer = None
            elements = self.content.elements if isinstance(self.content, Tensor) else self.content
            self._flat = elements.reshape((-1,))
            cells = Strided.row_major(elements.shape).locate(index)
        self.cells = cells.reshape(sizes)

    @property
    def size(self) -> int:
        return self.buffer.size if self.buffer else self._flat.data.size

    def read(self, cells: Data) -> Elements:
        return self._memory.read(self.buffer, cells) if self.buffer else self._flat[cells]

    def reader(self, outputs: Sequence["_Operand"], in_order: Collection[int]) -> Callable[[Step], Elements]:
        """An input that the op does not write is gathered once, and not in each step."""
        if self.buffer and any(output.buffer is self.buffer for output in outputs):
            return lambda step: self.read(_at(self.cells, step))
        # What one step reads lies together, or a matmul would miss the cache at each weight.
        axes = sorted(range(self.cells.ndim), key=lambda dim: dim not in in_order)
        gathered = self.read(self.cells.transpose(axes).copy()).moved(
            lambda array: array.transpose(np.argsort(axes).tolist())
        )
        return lambda step: gathered.moved(lambda array: _at(array, step))


class _Accumulator:
    """The running contents of one output tensor, or of one buffer, which several outputs may share."""

    def __init__(self, element: ir.ScalarType, size: int, race_code: int) -> None:
        self._contents = Elements(element, np.zeros(size, dtype_of(element)))
        self._writes = Claims(size)
        self._race_code = race_code
        self.has_race = False

    def start(self, output: _Operand, parallel_points: Data) -> None:
        check_size(np.broadcast_shapes(output.cells.shape, parallel_points.shape))
        self._contents.put(output.cells, output.read(output.cells))
        self._writes.add(output.cells, parallel_points)
        self.has_race |= bool(self._writes.by_several(output.cells).any())

    def get(self, cells: Data) -> Elements:
        values = self._contents[cells]
        return values.undef_where(self._writes.by_several(cells), self._race_code) if self.has_race else values

    def set(self, cells: Data, values: Elements) -> None:
        if self.has_race:  # the values may vary along a loop that the cells do not
            cells = np.broadcast_arrays(cells, values.data)[0]
        self._contents.put(cells, values)


@implements(STRUCTURED)
def structured(machine: Machine, op: ir.Op) -> list[Runtime]:
    view = machine.decode(ir.Structured.of, op)
    assert view is not None
    if len(op.results) < len(view.inits):
        machine.require_no_payload()
    extents = loop_extents(machine, view)
    if 0 in extents:
        return _without_iterations(machine, op, view)
    parallel = [dim for dim in range(view.loop_count) if dim not in view.reduction_dims]
    in_order = view.reduction_dims if machine.decode(is_lanewise, view.payload) else range(view.loop_count)
    payload_size = 1 + len(machine.decode(machine.steps, view.payload).ops)
    machine.budget.expect(payload_size * prod(extents[dim] for dim in in_order), payload_size * prod(extents))
    check_size([extent if dim in parallel else 1 for dim, extent in enumerate(extents)])
    if (axes := machine.decode(_transposition, op)) is not None:
        source, dest = machine.tensor(view.inputs[0]).elements, machine.tensor(view.inits[0])
        return [machine.write_destination(op, dest, source.moved(lambda array: array.transpose(axes)))]

    loops = _Loops(extents)
    operands = [_Operand(machine, op, value, map, loops) for value, map in zip((*view.inputs, *view.inits), view.maps)]
    inputs, outputs = operands[: len(view.inputs)], operands[len(view.inputs) :]
    accumulators = _accumulators(machine, op, view, outputs, loops.numbers(loops.counters, parallel))
    for_each_output = list(zip(outputs, accumulators))
    point: list[Data] = []
    readers = [operand.reader(outputs, in_order) for operand in inputs]
    # Where every step updates the same distinct elements, their values need not go through the accumulator.
    is_steady = len(set(accumulators)) == len(outputs) and all(
        not accumulator.has_race and all(output.cells.shape[dim] == 1 for dim in in_order)
        for output, accumulator in for_each_output
    )
    values: Sequence[Elements] = []
    with pushed(machine.memory.hazards, _hazard(op, outputs, loops, point)):
        for step in loops.steps(in_order):
            point[:] = [_at(counter, step) for counter in loops.counters]
            if not (is_steady and values):
                targets = [(accumulator, _at(output.cells, step)) for output, accumulator in for_each_output]
                values = [accumulator.get(cells) for accumulator, cells in targets]
            values = run_payload(machine, view.payload, point, [*(read(step) for read in readers), *values])
            for (accumulator, cells), value in zip(targets, () if is_steady else values):
                accumulator.set(cells, value)
    for (accumulator, cells), value in zip(targets, values if is_steady else ()):
        accumulator.set(cells, value)
    machine.forget(view.payload)
    results = [_write_back(machine, op, output, accumulator) for output, accumulator in for_each_output]
    return [result for result in results if result]


def _transposition(op: ir.Op) -> list[int] | None:
    """The axes, if the op only transposes a tensor. A network's weights then need not be held twice."""
    view = ir.Structured.of(op)
    if view is None or op.name != "linalg.transpose" or not all(ir.is_tensor(each.type) for each in op.operands):
        return None
    is_copy = len(view.payload.ops) == 1 and view.payload.ops[0].operands == view.payload.arguments[:1]
    return list(op.attribute("permutation")) if is_copy else None


def loop_extents(machine: Machine, view: ir.Structured) -> Shape:
    found: dict[int, tuple[int, ir.Value, int]] = {}
    for value, map in zip((*view.inputs, *view.inits), view.maps):
        machine.valid(value)
        for dim, (expr, size) in enumerate(zip(map.results, machine.shape(value) if map.results else ())):
            if isinstance(expr, ir.AffineInput):
                extent, first, first_dim = found.setdefault(expr.position, (size, value, dim))
                if extent != size:
                    sizes = f"dimension {first_dim} of {first.name} is {extent}"
                    raise UndefinedBehaviour(f"{sizes}, but dimension {dim} of {value.name} is {size}")
    if len(found) < view.loop_count:
        raise Refusal("a loop whose extent is no operand's size is not supported")
    return tuple(found[loop][0] for loop in range(view.loop_count))


def _without_iterations(machine: Machine, op: ir.Op, view: ir.Structured) -> list[Runtime]:
    dests = [machine.tensor(init) for init in view.inits if ir.is_tensor(init.type)]
    return [machine.write_destination(op, dest, dest.elements, np.zeros(dest.shape, bool)) for dest in dests]


def _accumulators(
    machine: Machine, op: ir.Op, view: ir.Structured, outputs: Sequence[_Operand], parallel_points: Data
) -> list[_Accumulator]:
    by_storage: dict[Buffer | _Operand, _Accumulator] = {}
    for init, output in zip(view.inits, outputs):
        fresh = _Accumulator(ir.element_type(init.type), output.size, machine.blame.code(op))
        by_storage.setdefault(output.buffer or output, fresh).start(output, parallel_points)
    return [by_storage[output.buffer or output] for output in outputs]


def _hazard(op: ir.Op, outputs: Sequence[_Operand], loops: _Loops, point: Sequence[Data]) -> Hazard:
    """The race rule for inputs and for loads in the payload. `point` is kept current by the caller."""
    every_loop = range(len(loops.extents))

    @cache  # most ops read no buffer that they write, and so never pay for this
    def writes_to(buffer: Buffer) -> Claims:
        check_size(loops.extents)
        writes = Claims(buffer.size)
        for output in outputs:
            if output.buffer is buffer:
                writes.add(output.cells, loops.numbers(loops.counters, every_loop))
        return writes

    def written_by_others(buffer: Buffer, cells: Data, through: Loan | None) -> Mask:
        if through or all(output.buffer is not buffer for output in outputs):
            return np.asarray(False)
        return writes_to(buffer).by_others(cells, loops.numbers(point, every_loop))

    return op, written_by_others


def _write_back(machine: Machine, op: ir.Op, output: _Operand, accumulator: _Accumulator) -> Tensor | None:
    values, dest = accumulator.get(output.cells), output.content
    if isinstance(dest, Memref):
        machine.memory.write(op, dest.buffer, output.cells, values)
        return None
    assert isinstance(dest, Tensor)
    result, covered = dest.elements.copy().reshape((-1,)), np.zeros(output.size, bool)
    result.put(output.cells, values)
    covered[output.cells] = True
    return machine.write_destination(op, dest, result.reshape(dest.shape), covered.reshape(dest.shape))


@implements("linalg.index", lanewise=True)
def index(machine: Machine, op: ir.Op) -> Elements:
    return Elements.index(machine.payload_points[-1][op.attribute("dim")])
