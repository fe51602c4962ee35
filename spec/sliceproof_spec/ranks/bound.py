"""How many dimensions a counterexample needs: one at any rank projects onto that many.

A projection drops some dimensions of the groups. The page on ranks has the argument.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from .. import ir
from ..ops.rules import producer_of
from .elements import ELEMENTS, Element, Scope, Sketch, inserted, missed, nothing, same_position, structured
from .forms import axes_of, is_arithmetic, measured_axis
from .fragment import has_buffers, require_in_fragment, thread_count
from .groups import Groups, Ranks
from .needs import NOTHING, Condition, Needs, Position, Read, all_cases, both, dimensions_for, either, just

_ACCESSES = {"tensor.extract": 0, "memref.load": 0, "tensor.insert": 1, "memref.store": 1}
"""The operand that is accessed. Its indices follow."""


def ranks_up_to(total: int, groups: int) -> list[Ranks]:
    """All that have at most so many dimensions together, the lowest first."""
    if not groups:
        return [()]
    return sorted(
        ((first, *rest) for first in range(total + 1) for rest in ranks_up_to(total - first, groups - 1)), key=sum
    )


def rank_bound(groups: Groups) -> int:
    """Raises `Unsupported` at an op for which no number is known to be enough."""
    if not groups.count:
        return 0
    require_in_fragment(groups)
    return _Count(groups).dimensions()


class _Count:
    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._has_memory = has_buffers(groups)
        self._always: list[Callable[[], Needs]] = []
        """What the scalars, the values without a group, and the source's freedom from UB need."""
        self._calls: defaultdict[str, list[tuple[Scope, ir.Op]]] = defaultdict(list)
        self._points: set[Position] = set()
        self._claims = [op for op in groups.functions[0].walk() if op.attribute("restrict")]

    def dimensions(self) -> int:
        source, _ = self._groups.functions
        arguments = [self._input(argument, argument.number) for argument in source.body.arguments]
        ends = [self._run(Scope(self._groups), function.body, arguments) for function in self._groups.functions]
        # A check fails at one element, or else because of one false conjunction.
        failures = [just(Condition("the check fails"))]
        for value, *sides in zip(source.body.terminator.operands, *ends):
            failures.append(both(*(side.at(self._anywhere(value, "result")) for side in sides)))
        pairs = [pair for calls in self._calls.values() for pair in itertools.combinations(calls, 2)]
        always = both(*(needs() for needs in self._always))
        if self._has_memory:
            # Every read and write is at one of these points, and every other condition is that two of them are equal.
            return dimensions_for(always) + max(len(self._points), 1) + 3 * len(pairs)
        return dimensions_for(both(either(*failures), always, *itertools.starmap(self._calls_differ, pairs)))

    def _anywhere(self, value: ir.Value, name: object) -> Position:
        return Scope(self._groups).position(value, [(name, dim) for dim in range(len(axes_of(value)))])

    def _input(self, value: ir.Value, name: object) -> Sketch:
        has_reads = self._groups.has_group(value) and not self._has_memory
        return Sketch(("input", name), (lambda position: just(Read(name, position))) if has_reads else nothing)

    def _run(self, s: Scope, block: ir.Block, arguments: Sequence[Sketch] = ()) -> list[Sketch]:
        s.sketches.update(zip(block.arguments, arguments, strict=True))
        for op in block.ops[:-1]:
            self._note(s, op)
            for result, element in zip(op.results, self._elements(s, op), strict=True):
                s.sketches[result] = Sketch(
                    self._formula(s, result), self._kept(result, element), op.name == "tensor.empty"
                )
        return [s.sketches[operand] for operand in block.terminator.operands]

    def _formula(self, s: Scope, result: ir.Value) -> object:
        op = result.op
        assert op
        if op.blocks or op.name in (*_ACCESSES, "func.call", "bufferization.to_tensor"):
            return object()
        return op.name, tuple(op.attribute_texts.items()), result.number, result.type, *map(s.formula, op.operands)

    def _kept(self, result: ir.Value, element: Element) -> Element:
        if self._has_memory:
            return nothing
        if self._groups.has_group(result):
            return cache(element)
        self._always.append(lambda: all_cases(element(self._anywhere(result, None))))
        return nothing

    def _note(self, s: Scope, op: ir.Op) -> None:
        """What the op needs apart from its results."""
        view = ir.Structured.of(op)
        # Each of these is a disjunction over dimensions. A compound index, or a restrict, is excused by an empty group.
        has_compound_index = view and any(not isinstance(x, ir.AffineInput) for map in view.maps for x in map.results)
        shares_buffer = op in self._claims and len(self._claims) > 1
        # A value without a group must stay as it is, and so invalid if it is.
        drops_groups = op.name == "tensor.extract_slice" and self._groups.has_group(op.operands[0])
        drops_groups = drops_groups and not self._groups.has_group(op.result)
        if op.attribute(ir.IN_SOME_DIMENSION) or has_compound_index or shares_buffer or drops_groups:
            self._always.append(partial(just, Condition(object())))
        if op.name in _ACCESSES and self._groups.has_group(accessed := op.operands[number := _ACCESSES[op.name]]):
            self._points.add((*self._groups.of_shape(accessed), *map(s.formula, op.operands[number + 1 :])))
        if (producer := producer_of(op)) and not producer.elementwise:
            self._calls[op.attribute("callee")].append((s, op))

    def _elements(self, s: Scope, op: ir.Op) -> list[Element]:
        numbers = range(len(op.results))
        if op.name == "scf.if":
            sides = [self._run(s, block) for block in op.blocks]
            return [partial(_either_side, values) for values in zip(*sides)]
        if op.name == "scf.forall":
            return self._forall(s, op)
        if (producer := producer_of(op)) and not producer.elementwise:
            # The results of all calls count as one input, so that those which were related stay so.
            return [self._input(result, (op.attribute("callee"), result.number)).at for result in op.results]
        if ir.Structured.of(op):
            return [partial(structured, s, op, number) for number in numbers]
        if self._has_memory or measured_axis(op) or not any(map(self._groups.has_group, (*op.operands, *op.results))):
            return [nothing for _ in numbers]
        if op.name == "tensor.extract":
            return [lambda _: s.at(op.operands[0], list(map(s.formula, op.operands[1:])))]
        element = same_position if producer or is_arithmetic(op) else ELEMENTS[op.name]
        return [partial(element, s, op) for _ in numbers]

    def _forall(self, s: Scope, op: ir.Op) -> list[Element]:
        view, threads = ir.Forall.of(op), [Scope(s.groups, dict(s.sketches)) for _ in range(thread_count(op))]
        (insertion,), (output,) = view.insertions, view.outputs

        def seen(position: Position) -> Needs:
            return both(s.at(output, position), *(missed(thread, insertion, position) for thread in threads))

        for thread in threads:
            self._run(thread, view.body, [*(Sketch(object()) for _ in view.lower), Sketch(object(), seen)])
        return [lambda position: both(seen(position), *(inserted(thread, insertion, position) for thread in threads))]

    def _calls_differ(self, first: tuple[Scope, ir.Op], second: tuple[Scope, ir.Op]) -> Needs:
        """Where the operands of one call do not refine those of another, that must stay so."""

        def fails(better: tuple[Scope, ir.Op], worse: tuple[Scope, ir.Op]) -> Iterator[Needs]:
            name = object()
            for ours, theirs in zip(better[1].operands, worse[1].operands):
                new, old = better[0].sketches[ours], worse[0].sketches[theirs]
                if new.formula != old.formula and not old.is_undef:
                    yield both(*(each.at(self._anywhere(ours, name)) for each in (new, old)))

        in_elements = (either(NOTHING, *fails(*order)) for order in ((first, second), (second, first)))
        return either(just(Condition(object())), both(*in_elements))


def _either_side(values: Sequence[Sketch], position: Position) -> Needs:
    return either(*(value.at(position) for value in values))
