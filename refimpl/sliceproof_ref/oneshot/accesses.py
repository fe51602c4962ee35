"""The reads and writes of a function, each with its place and its span of time."""

from collections.abc import Iterator
from dataclasses import dataclass

from sliceproof_spec import ir

from ..analysis import IndexForms, Linear, Size
from .flow import Flow
from .interface import Relation
from .places import Place, Places, static_shape
from .schedule import Schedule, Span


@dataclass(frozen=True, eq=False)
class Access:
    """A write's span is that of its op. A read's starts at the definition of the value that it expects to find."""

    use: ir.Use
    value: ir.Value
    place: Place
    span: Span
    is_write: bool = False
    skipped: tuple[Place, ...] = ()
    """Parts of the place that a read does not look at."""


class Program:
    """All that is known of a function before any decision."""

    def __init__(self, flow: Flow, forms: IndexForms) -> None:
        self.flow = flow
        self.forms = forms
        self.schedule = Schedule(flow)
        self.places = Places(flow, forms)

    def reads(self) -> Iterator[Access]:
        for use in self.flow.aliases:
            model = self.flow.models[use.op]
            skipped = tuple(map(self.places.written_by, model.overwriting_insertions(use)))
            if use.op.name == "scf.forall":
                # As it ends, the loop hands what no thread has replaced from the shared output to the result.
                shared, result = (alias.value for alias in self.flow.aliases[use])
                if result in self.flow.needed:
                    yield Access(use, shared, self.places.of(shared), self.schedule.spans[use.op], skipped=skipped)
                skipped = ()
            if self.flow.needs_contents(use) or model.escapes(use):
                place = self.places.of(use.value) if use in self.flow.written else self.places.touched_by(use)
                yield Access(use, use.value, place, self._span(use, self.schedule.lifetime(use)), skipped=skipped)

    def write(self, use: ir.Use) -> Access:
        span = self._span(use, self.schedule.spans[use.op])
        return Access(use, use.value, self.places.touched_by(use), span, is_write=True)

    def fixed_part(self, place: Place, loop: ir.Op) -> Place | None:
        """The smallest place around this one that is the same in every iteration of the loop."""
        fixed = None
        for step in reversed([*place.lineage()]):
            if step.parent is None:
                varies = self.schedule.is_defined_in(step.example, loop)
            elif step.subset is None:
                varies = static_shape(step.example) is None
            else:
                forms = (form for each in step.ranges or () for form in (each.offset, each.size, each.stride))
                varies = step.ranges is None or any(self.varies(form, loop) for form in forms)
            if varies:
                break
            fixed = step
        return fixed

    def varies(self, form: Linear, loop: ir.Op) -> bool:
        values = (name.container if isinstance(name, Size) else name for name, _ in form.terms)
        return any(not isinstance(value, ir.Value) or self.schedule.is_defined_in(value, loop) for value in values)

    def sole_insertion(self, use: ir.Use) -> ir.Op | None:
        """The insertion that puts the operand back where it lies, if no element can affect anything else on the way."""
        is_first = True
        while not self.places.is_inserted_where_it_lies(use):
            aliases = self.flow.aliases[use]
            takes_part = is_first and [alias.relation for alias in aliases] == [Relation.SUBSET]
            if not (takes_part or self._updates_each_element_alone(use)) or len(self.flow.uses[aliases[0].value]) != 1:
                return None
            use, is_first = self.flow.uses[aliases[0].value][0], False
        return use.op if use.op.name.endswith("insert_slice") else None

    def _updates_each_element_alone(self, use: ir.Use) -> bool:
        op = use.op
        if op.name == "tensor.cast":
            return True
        if use not in self.flow.written or len(op.results) != 1 or ir.Structured.of(op) is None:
            return False
        return all(ir.is_pure(inner) or inner.name == "linalg.index" for inner in op.body.ops[:-1])

    def _span(self, use: ir.Use, span: Span) -> Span:
        return self.schedule.forever(span, use.op) if self.flow.models[use.op].escapes(use) else span
