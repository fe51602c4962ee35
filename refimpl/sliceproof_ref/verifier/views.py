"""The cells of a memref, as a slice of some buffer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sliceproof_spec import ir

from ..analysis import Linear, Size
from ..analysis.linear import ONE
from ..subsets import Range
from .frames import ALWAYS, Conditions, Frame, Loops, Symbol


@dataclass(frozen=True)
class Base:
    """A memref whose indices others are measured in: a buffer, or cells that lie somewhere within `sources`."""

    identity: Hashable
    value: ir.Value = field(compare=False)
    whole: tuple[Range, ...] = field(compare=False)
    sources: tuple["View", ...] = field(compare=False)
    depth: int = field(compare=False)
    """Greater than that of each source's base."""
    fresh_in: Loops = field(compare=False)
    """The loops whose every iteration allocates it anew."""


@dataclass(frozen=True)
class View:
    """What a memref is when `conditions` hold."""

    base: Base
    ranges: tuple[Range, ...]
    dims: tuple[int, ...] | None
    """The base's dimension for each of its own. `None` if it has been reshaped."""
    conditions: Conditions = ALWAYS
    known_nonempty: bool = False
    """By its type, where the ranges may not show it."""

    @classmethod
    def of_base(cls, frame: Frame, value: ir.Value, sources: Sequence["View"] = ()) -> "View":
        shape = value.type.shape if isinstance(value.type, ir.ShapedType) else None
        if shape is None:
            sizes, dims = [Linear.unknown(Symbol(frame, value, "cell count"))], None
        else:
            dims = tuple(range(len(shape)))
            sizes = [frame.form(Size(value, dim)) for dim in dims]
        whole = tuple(Range(Linear(0), size, ONE) for size in sizes)
        identity: Hashable = Symbol(frame, value)
        if value.op and value.op.name == "memref.get_global":
            identity = ir.lookup_symbol(value.op, value.op.attribute("name"))
        allocated = value.op and value.op.name in ("memref.alloc", "memref.alloca")
        fresh_in = frame.loops_around(value.block) if allocated else frozenset()
        depth = max((source.base.depth + 1 for source in sources), default=0)
        return cls(Base(identity, value, whole, tuple(sources), depth, fresh_in), whole, dims)

    @cached_property
    def is_empty(self) -> bool:
        return any(range.size.number == 0 for range in self.ranges)

    @cached_property
    def static_ends(self) -> list[list[int] | None]:
        """The least and greatest position in each dimension, where those are numbers."""
        pairs = ((range.offset.number, range.last.number if range.last else None) for range in self.ranges)
        return [None if first is None or last is None else sorted((first, last)) for first, last in pairs]

    def cast_to(self, type: ir.Type, *, reshapes: bool = False) -> "View":
        """The same cells under another type. If its static sizes are wrong, any use has UB."""
        shape = type.shape if isinstance(type, ir.ShapedType) else None
        lost = reshapes or (shape is not None and self.dims is not None and len(shape) != len(self.dims))
        nonempty = self.known_nonempty or (shape is not None and all(shape))
        return replace(self, dims=None if lost else self.dims, known_nonempty=nonempty)

    def sliced(self, inner: Sequence[Range], kept: Sequence[int]) -> "View | None":
        """A subview of it. `None` if that is not linear in the base's indices."""
        if self.dims is None:
            return None
        ranges = list(self.ranges)
        for dim, range in zip(self.dims, inner):
            outer = ranges[dim]
            shift, stride = range.offset.times(outer.stride), range.stride.times(outer.stride)
            if shift is None or stride is None:
                return None
            ranges[dim] = Range(outer.offset + shift, range.size, stride)
        return View(self.base, tuple(ranges), tuple(self.dims[dim] for dim in kept), self.conditions)

    def buffers(self) -> list["View"]:
        """All of each buffer that it may lie in."""
        found, pending = {}, [self.base]
        while pending:
            if (base := pending.pop()) not in found:
                found[base] = View(base, base.whole, None)
                pending += (source.base for source in base.sources)
        return [view for base, view in found.items() if not base.sources]
