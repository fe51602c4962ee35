"""Directives that draw a run op by op: `loan`, `elimination`, `conflict` and `invariant`."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from sliceproof.report.values import show_value
from sliceproof_ref.interpreter import MAX_STEPS, Array, Budget, execute, from_json, to_json
from sliceproof_ref.interpreter.arguments import read_arguments
from sliceproof_ref.interpreter.machine import Machine
from sliceproof_ref.interpreter.ops.func import invoke
from sliceproof_ref.interpreter.registry import meaning_of
from sliceproof_ref.oneshot import CHECKS, Options, ReadAfterWrite, Rules, analyze
from sliceproof_ref.oneshot.checks import read_after_write
from sliceproof_ref.passes import eliminate_empty_tensors, empty_tensor_to_alloc_tensor, one_shot_bufferize
from sliceproof_spec import ir

from .examples import Example
from .markup import OutOfStep, code
from .runs import ExampleDirective
from .strips import Cell, Frame, Strip, picture

_OPTIONS = Options(bufferize_function_boundaries=True)


def _texts(array: Array, type: ir.Type) -> list[str]:
    form = to_json(array, type)
    return [show_value(each) for each in (form["data"] if isinstance(form, dict) else [form])]


class _Film:
    """A run of straight-line code on vectors, with a frame after each op."""

    def __init__(self, function: ir.Op, inputs: Sequence[Any]) -> None:
        self.frames: list[Frame] = []
        self._values = [value for value in function.body.arguments if isinstance(value.type, ir.ShapedType)]
        self._before: dict[ir.Value, list[str]] = {}
        self._machine = Machine(meaning_of, None, lambda op, _: self._shoot(op), {}, Budget(MAX_STEPS), False)
        arguments = read_arguments(self._machine.memory, function, inputs)
        self._machine.bind(function.body.arguments, arguments)
        self.frames.append(Frame("at the start", self._strips()))
        invoke(self._machine, function, arguments)

    def _shoot(self, op: ir.Op) -> None:
        self._values += op.results
        self.frames.append(Frame(repr(op), self._strips()))

    def _strips(self) -> list[Strip]:
        by_buffer: defaultdict[Hashable, list[Strip]] = defaultdict(list)
        for value in self._values:
            seen = self._machine.observed(value)
            texts = _texts(seen.array, value.type)
            buffer, columns = seen.cells() or (value, range(len(texts)))
            changes = ["changed" * (old != new) for old, new in zip(self._before.get(value, texts), texts)]
            cells = [Cell(int(column), *cell) for column, *cell in zip(columns, texts, changes)]
            by_buffer[buffer].append(Strip(value.name, cells, is_view=bool(by_buffer[buffer])))
            self._before[value] = texts
        return [strip for strips in by_buffer.values() for strip in strips]


def _bufferized(example: Example, eliminates: bool = False, rules: Rules | None = None) -> ir.Op:
    module = ir.parse(example.program())
    if eliminates:
        list(eliminate_empty_tensors(module))
        list(empty_tensor_to_alloc_tensor(module))
    list(one_shot_bufferize(module, _OPTIONS, rules))
    return module.functions["@example"]


def _results(function: ir.Op, inputs: Sequence[Any]) -> list[list[str]]:
    run = execute(function, inputs)
    return [_texts(each.array, value.type) for each, value in zip(run.results, run.end.operands)]


class _Picture(ExampleDirective):
    """Its content is an example, which must give what it states."""

    def run(self) -> list[nodes.Node]:
        example = self.example("\n".join(self.content))
        example.run()
        return [code(example.text, "mlir"), picture(self.columns(example))]

    def columns(self, example: Example) -> dict[str, Sequence[Frame]]:
        raise NotImplementedError

    def require(self, condition: bool, claim: str) -> None:
        if not condition:
            raise OutOfStep(f"{self.get_location()}: the picture is meant to show that {claim}")


class Loan(_Picture):
    """Each tensor is drawn below the cells that it lives in."""

    def columns(self, example: Example) -> dict[str, Sequence[Frame]]:
        frames = _Film(example.function(), example.inputs).frames
        cells = (cell for strip in frames[-1].strips for cell in strip.cells)
        self.require(any(cell.kind and cell.text == "undef" for cell in cells), "its last op clobbers an element")
        return {"": frames[1:]}


class Elimination(_Picture):
    """The bufferized example, without elimination and with it."""

    def columns(self, example: Example) -> dict[str, Sequence[Frame]]:
        before, after = _bufferized(example), _bufferized(example, eliminates=True)
        costs = [{op.name for op in each.walk()} & {"memref.alloc", "memref.copy"} for each in (before, after)]
        self.require(len(costs[0]) == 2 and not costs[1], "an allocation and a copy are saved")
        self.require(_results(before, example.inputs) == _results(after, example.inputs), "the results are kept")
        return {
            "Without elimination": _Film(before, example.inputs).frames[1:],
            "With elimination": _Film(after, example.inputs).frames[1:],
        }


class Conflict(_Picture):
    """The bufferized example, without the check for a read after a write and with it."""

    def columns(self, example: Example) -> dict[str, Sequence[Frame]]:
        unchecked = Rules(checks=tuple(check for check in CHECKS if check is not read_after_write))
        wrong, right = _bufferized(example, rules=unchecked), _bufferized(example)
        reasons = analyze(example.function(), _OPTIONS).out_of_place.values()
        self.require(any(isinstance(each, ReadAfterWrite) for each in reasons), "the analysis finds a conflict")
        expected, *given = (_results(each, example.inputs) for each in (example.function(), wrong, right))
        self.require(given[0] != expected == given[1], "only the copy keeps the results")
        return {
            "In place: wrong": _Film(wrong, example.inputs).frames,
            "Out of place: right": _Film(right, example.inputs).frames,
        }


class Invariant(SphinxDirective):
    """Its arguments are the files of a whole op on vectors and of its tiled loop. `inputs` is a JSON list."""

    required_arguments = 2
    option_spec: ClassVar = {"inputs": json.loads}

    def run(self) -> list[nodes.Node]:
        source, target = map(self._function, self.arguments)
        (whole,) = _results(source, self.options["inputs"])
        init, *later = self._carried(target)
        done = [0, *(sum(now == final for now, final in zip(state, whole)) for state in later)]
        holds = all(state == whole[:count] + init[count:] for state, count in zip([init, *later], done))
        is_clear = all(a < b for a, b in pairwise(done)) and not any(a == b for a, b in zip(init, whole))
        if not (holds and is_clear and done[-1] == len(whole)):
            raise OutOfStep(f"{self.get_location()}: {[init, *later]} does not turn into {whole} tile by tile")
        strips = [_strip(f"k = {k}", state, count) for k, (state, count) in enumerate(zip([init, *later], done))]
        frames = [
            Frame("the carried tensor after k iterations", strips),
            Frame("the result of the whole op", [_strip("", whole, len(whole))]),
        ]
        return [picture({"": frames})]

    def _function(self, argument: str) -> ir.Op:
        path = Path(self.env.relfn2path(argument)[1])
        self.env.note_dependency(path)
        (function,) = ir.parse(ir.Source(path.read_text(), path.name)).functions.values()
        return function

    def _carried(self, function: ir.Op) -> Iterator[list[str]]:
        """What the function's one loop starts with, and then what each iteration yields."""
        (loop,) = (op for op in function.walk() if op.name == "scf.for")
        (init,), (yielded,) = loop.operands[ir.For.FIRST_INIT :], loop.body.terminator.operands
        states: list[Array] = []

        def observe(op: ir.Op, results: list[Array | None]) -> None:
            states.extend(array for value, array in zip(op.results, results) if value in (init, yielded) and array)

        if init.op is None:
            states.append(from_json(self.options["inputs"][init.number], init.type))
        execute(function, self.options["inputs"], observe=observe)
        return (_texts(state, init.type) for state in states)


def _strip(label: str, texts: Sequence[str], done: int) -> Strip:
    return Strip(label, [Cell(column, text, "done" * (column < done)) for column, text in enumerate(texts)])


def setup(app: Sphinx) -> None:
    app.add_directive("loan", Loan)
    app.add_directive("elimination", Elimination)
    app.add_directive("conflict", Conflict)
    app.add_directive("invariant", Invariant)
    app.add_css_file("pictures.css")
