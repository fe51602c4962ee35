"""Runs a program on plain arrays, as every correct bufferizer might. It knows nothing of loans or `undef`.

Wherever a tensor operand may give its buffer to a result, a bufferizer uses that buffer or a copy. So it does for the
operand of `to_tensor`, and for an unknown op, which overwrites what it gets. It chooses once for each place in the text.

A bufferizer sees conflicts between tensors only. So its choices are tried twice. In its own view each `to_tensor` has a
buffer to itself, and ops on memrefs touch no tensor. The choices are legal if, in that view,

- no op reads an element of a tensor after its cell has been overwritten, unless by a copy of that cell onto itself; and
- no op writes a buffer that was lent without both `restrict` and `writable`, or cells that `to_buffer` has handed out.

It does not reason about values: a write conflicts even if it stores what the cell should hold already.

Legal choices are then run on the real buffers. Real analyses allow fewer, which makes this the harder test: here a
conflict is judged element by element, on the path that runs, and each result as if nothing else were returned.
"""

from collections import defaultdict
from itertools import count, product

import numpy as np

from tests.properties.loans.steps import BUFFER, INPUTS, PART, walk

JUNK = 0
"""What an empty tensor holds. No bufferizer need preserve it."""
_SCRIBBLE = np.array([-1])
_WITHOUT_CHOICE = ("empty", "extract", "subview", "load", "store", "store_tensor")


class _Illegal(Exception):
    pass


class _Run:
    """On the real buffers."""

    def __init__(self, program, in_place):
        self.in_place = in_place
        self.values = {value: self.load(np.array(form, ndmin=1)) for value, form in INPUTS.items()}
        self.block(program.steps)

    def read(self, elements):
        return elements.copy()

    def write(self, cells, source):
        cells[:] = self.read(source)

    store = write

    def load(self, cells):
        return cells.copy()

    def to_tensor(self, cells, flags):
        return cells

    def to_buffer(self, cells):
        return cells

    def block(self, steps):
        for step in steps:
            self.values[step.result] = self.step(step)

    def chosen(self, place, cells):
        return cells if id(place) in self.in_place else cells.copy()

    def step(self, step):
        operands = [self.values[operand] for operand in step.operands]
        element = slice(step.at, step.at + 1)
        match step.op, *operands:
            case ("empty",):
                return np.full(step.result.size, JUNK, object)
            case "to_tensor", buffer:
                return self.chosen(step, self.to_tensor(buffer, step.flags))
            case "to_buffer", tensor:
                return self.to_buffer(self.chosen(step, tensor))
            case "extract_slice", tensor:
                return self.chosen(step, _part(tensor, step))
            case "select", first, second:
                return self.chosen(step, first if step.at else second)
            case "extract", tensor:
                return self.read(tensor[element])
            case "subview", buffer:
                return _part(buffer, step)
            case "load", buffer:
                return self.load(buffer[element])
            case "store", scalar, buffer:
                return self.store(buffer[element], scalar)
            case "store_tensor", tensor, buffer:
                return self.store(buffer, tensor)
            case "unknown", tensor:
                self.read(tensor)
                return self.write(self.chosen(step, tensor), _SCRIBBLE)
            case "for" | "if", tensor:
                return self.repeat(step, self.chosen(step, tensor) if step.op == "for" or not step.at else tensor)
            case _, source, destination:
                result = self.chosen(step, destination)
                self.write(_covered(result, step), source)
                return result

    def repeat(self, step, carried):
        for _ in range(2 if step.op == "for" else step.at):
            self.values[step.region.argument] = carried
            self.block(step.region.steps)
            carried = self.chosen(step.region, self.values[step.region.yielded])
        return carried


class _View(_Run):
    """As the bufferizer sees it. Each definition of an element has a bit, and a cell holds those that are intact there."""

    def __init__(self, program, in_place):
        self.reads, self.untouchable, self.bits = [], [], count()
        super().__init__(program, in_place)

    def read(self, elements):
        self.reads += elements.tolist()
        return elements.copy()

    def write(self, cells, source):
        if any(np.shares_memory(cells, other) for other in self.untouchable):
            raise _Illegal
        self.read(source)
        is_own_source = [np.shares_memory(cells[n : n + 1], source[n : n + 1]) for n in range(len(cells))]
        cells[:] = self.load(cells) | cells * is_own_source

    def store(self, cells, source):
        self.read(source)

    def load(self, cells):
        return np.array([1 << next(self.bits) for _ in cells], object)

    def to_tensor(self, cells, flags):
        own = self.load(cells)
        if flags != "restrict writable":
            self.untouchable.append(own)
        return own

    def to_buffer(self, cells):
        self.read(cells)
        self.untouchable.append(cells)
        return cells


def _part(cells, step):
    return cells[step.at :: step.stride][:PART]


def _covered(cells, step):
    if step.op == "insert":
        return cells[step.at : step.at + 1]
    return _part(cells, step) if step.op in ("insert_slice", "transfer_write") else cells


def _places(program):
    """Steps, and regions for what they yield. Two may be equal, so they go by identity."""
    steps = [step for step in walk(program.steps) if step.op not in _WITHOUT_CHOICE]
    return [*steps, *(step.region for step in steps if step.region)]


def _is_kept(wanted, seen):
    """`wanted` comes from the view in which everything is copied."""
    return wanted & seen == wanted


def possible_elements(program):
    """For each element of a result or of the final buffer, as (value, index): what it is under each legal choice."""
    places, possible, wanted = _places(program), defaultdict(set), _View(program, ())
    for picks in product((False, True), repeat=len(places)):
        in_place = {id(place) for place, pick in zip(places, picks) if pick}
        try:
            view = _View(program, in_place)
        except _Illegal:
            continue
        if not all(map(_is_kept, wanted.reads, view.reads)):
            continue
        run = _Run(program, in_place)
        for value in (*program.results, BUFFER):
            elements = (each.values[value].tolist() for each in (wanted, view, run))
            for index, (right, seen, real) in enumerate(zip(*elements)):
                if _is_kept(right, seen):
                    possible[value, index].add(real)
    return possible
