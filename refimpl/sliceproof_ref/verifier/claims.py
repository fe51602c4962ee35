"""Follows a function, through its calls, to each `restrict` op and the views that it may be on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sliceproof_spec import ir

from ..analysis import IndexForms
from ..analysis.buffers import buffer_of, is_restrict
from ..analysis.calls import CallGraph
from ..analysis.control import is_branching
from ..analysis.indices import loop_ranges
from ..subsets import Range
from .frames import ALWAYS, Conditions, Frame, Symbol, contradict
from .views import View

_CASTS = {"memref.assume_alignment", "memref.cast", "memref.memory_space_cast"}
_RESHAPES = {"memref.collapse_shape", "memref.expand_shape", "memref.transpose"}

# Each select may double the views of a value, and each level of calls the frames.
_MOST_VIEWS = 16
_MOST_CALLS = 2000
_DEEPEST_CALL = 40


@dataclass(frozen=True, eq=False)
class Claim:
    """A `restrict` op in one frame. It runs when `conditions` hold, on one of `views`."""

    op: ir.Op
    frame: Frame
    conditions: Conditions
    views: list[View]

    @property
    def site(self) -> ir.Op:
        """The op, or the call in the outermost function that leads to it."""
        return self.frame.calls[0] if self.frame.calls else self.op


class Claims:
    """`found` is in program order. `claimants` are the functions that hold a `restrict` op, or call one that does."""

    def __init__(self, function: ir.Op, calls: CallGraph, forms: IndexForms, claimants: set[ir.Op]) -> None:
        self.found: list[Claim] = []
        self.skipped_call: ir.Op | None = None
        """The first call that was past the limits."""
        self._calls = calls
        self._claimants = claimants
        self._calls_left = _MOST_CALLS
        self._views: dict[tuple[Frame, ir.Value], list[View]] = {}
        self._follow_regions(Frame(function, forms), function, ALWAYS)

    def _follow_regions(self, frame: Frame, owner: ir.Op, conditions: Conditions) -> None:
        for block in owner.blocks:
            entered = _entry_conditions(frame, block)
            if entered is None or contradict(conditions | entered):
                continue
            if block is not frame.function.body:
                self._derive(frame, owner, block.arguments)
            for op in block.ops:
                self._follow(frame, op, conditions | entered)

    def _follow(self, frame: Frame, op: ir.Op, conditions: Conditions) -> None:
        if is_restrict(op):
            buffer = buffer_of(op)
            views = [view.cast_to(buffer.type) for view in _given(self._views_of(frame, buffer), conditions)]
            self.found.append(Claim(op, frame, conditions, views))
        elif callee := self._calls.callee(op):
            self._follow_call(frame, op, callee, conditions)
        else:
            if op.blocks and not op.attribute("function_type"):
                self._follow_regions(frame, op, conditions)
            for result in filter(_is_buffer, op.results):
                self._define(frame, result, self._result_views(frame, op, result))

    def _follow_call(self, frame: Frame, call: ir.Op, callee: ir.Op, conditions: Conditions) -> None:
        self._derive(frame, call, call.results)
        if call in frame.calls or not (callee in self._claimants or any(map(_is_buffer, call.results))):
            return
        if not self._calls_left or len(frame.calls) == _DEEPEST_CALL:
            self.skipped_call = self.skipped_call or (*frame.calls, call)[0]
            return
        self._calls_left -= 1
        inner = frame.enter(call, callee)
        for parameter, argument in zip(callee.body.arguments, call.operands):
            if _is_buffer(parameter):
                self._views[inner, parameter] = self._views_of(frame, argument)
        self._follow_regions(inner, callee, conditions)
        if callee.body.terminator.name == "func.return":
            for result, returned in zip(call.results, callee.body.terminator.operands):
                if _is_buffer(result):
                    self._views[frame, result] = self._views_of(inner, returned)

    def _result_views(self, frame: Frame, op: ir.Op, result: ir.Value) -> list[View]:
        if op.name in _CASTS | _RESHAPES:
            sources = self._views_of(frame, op.operands[0])
            return [view.cast_to(result.type, reshapes=op.name in _RESHAPES) for view in sources]
        if op.name == "memref.subview":
            return self._subviews(frame, op)
        if op.name == "arith.select":
            flag, *sides = op.operands
            choices = [(frame.when(flag, truth), side) for truth, side in zip((True, False), sides)]
        elif is_branching(op):
            choices = [(_entry_conditions(frame, one), one.terminator.operands[result.number]) for one in op.blocks]
        else:
            return [View.of_base(frame, result, self._reachable(frame, op))]
        return [
            view for when, value in choices if when is not None for view in _given(self._views_of(frame, value), when)
        ]

    def _subviews(self, frame: Frame, op: ir.Op) -> list[View]:
        slice, source = ir.Slice.of(op), op.operands[0]
        ranges = [Range(*map(frame.form, extents)) for extents in zip(slice.offsets, slice.sizes, slice.strides)]
        kept, outer = slice.kept_dims(op.result.shaped_type), self._views_of(frame, source)
        views = [view.sliced(ranges, kept) for view in outer]
        if not all(views):
            views = [View.of_base(frame, source, outer).sliced(ranges, kept)]
        return [view for view in views if view]

    def _derive(self, frame: Frame, op: ir.Op, values: Iterable[ir.Value]) -> None:
        """Take the memrefs among the values to be anywhere in the buffers that the op can reach."""
        for value in filter(_is_buffer, values):
            self._views[frame, value] = [View.of_base(frame, value, self._reachable(frame, op))]

    def _reachable(self, frame: Frame, op: ir.Op) -> list[View]:
        operands = (value for inner in op.walk() for value in inner.operands if _is_buffer(value))
        # What the op defines and has not been followed yet comes from the rest.
        known = (value for value in operands if (frame, value) in self._views or value.block is frame.function.body)
        views = (view for value in known for view in self._views_of(frame, value))
        return list({buffer.base: buffer for view in views for buffer in view.buffers()}.values())

    def _define(self, frame: Frame, value: ir.Value, views: list[View]) -> None:
        views = list(dict.fromkeys(views))
        self._views[frame, value] = views if len(views) <= _MOST_VIEWS else [View.of_base(frame, value, views)]

    def _views_of(self, frame: Frame, value: ir.Value) -> list[View]:
        if (frame, value) not in self._views:
            self._views[frame, value] = [View.of_base(frame, value)]
        return self._views[frame, value]


def _is_buffer(value: ir.Value) -> bool:
    # A memref with a layout that is not strided has an opaque type.
    return ir.is_memref(value.type) or (isinstance(value.type, ir.ScalarType) and value.type.name.startswith("memref<"))


def _given(views: Iterable[View], conditions: Conditions) -> list[View]:
    narrowed = (replace(view, conditions=view.conditions | conditions) for view in views)
    return [view for view in narrowed if not contradict(view.conditions)]


def _entry_conditions(frame: Frame, block: ir.Block) -> Conditions | None:
    """When the block runs, given that its op does. `None` if it never does."""
    owner = block.parent
    if owner.name == "scf.if":
        return frame.when(owner.operands[0], block is owner.body)
    if owner.name == "scf.index_switch":
        case_taken = Symbol(frame, owner.operands[0], owner.attribute("cases"))
        return frozenset({(case_taken, owner.blocks.index(block))})
    spans = [(frame.form(upper) - frame.form(lower)).number for lower, upper, _ in loop_ranges(owner)]
    if any(span is not None and span <= 0 for span in spans):
        return None
    is_entry = block is owner.body and (owner is frame.function or owner.name == "scf.execute_region")
    return ALWAYS if is_entry or (spans and None not in spans) else frozenset({((frame, block), 1)})
