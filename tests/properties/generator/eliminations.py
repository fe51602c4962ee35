"""Programs in which empty tensors flow to anchors, with the things around them that make elimination unsafe."""

from hypothesis import strategies as st

from tests.properties.generator import buffers, control, structured, tensors
from tests.properties.generator.builder import Builder, Program, Shape, Shaped
from tests.properties.generator.slices import insert_into, window

_WRITES = (structured.fill, structured.pointwise, tensors.insert)
_BYSTANDERS = (
    *(tensors.extract, buffers.load, buffers.store, control.assertion, control.unknown, buffers.lend),
    *(tensors.insert, tensors.measure, tensors.extract_slice, buffers.subview, buffers.materialize, structured.fill),
)


def _bystanders(b: Builder) -> None:
    while b.chance(4):
        b.pick(_BYSTANDERS)(b)


def _write(b: Builder, value: Shaped) -> Shaped:
    _bystanders(b)
    return b.pick(_WRITES)(b, value)


def _write_here_or_anew(b: Builder, value: Shaped) -> Shaped:
    return _write(b, tensors.empty(b, value.shape) if b.chance(2) else value)


_LINKS = (
    *(_write, tensors.cast, tensors.select, control.call),
    lambda b, value: control.branch(b, value, _write_here_or_anew),
    lambda b, value: control.loop(b, value, _write),
    lambda b, value: control.forall(b, value, lambda b, row: structured.fill(b, tensors.empty(b, row.shape))),
)


def _computed(b: Builder, shape: Shape) -> Shaped:
    """A value whose chain of destinations begins at an empty tensor, which an earlier chain may have used."""
    earlier = [v for v in b.values if v.shape == shape and any(f"{v} = tensor.empty" in line for line in b.lines)]
    value = b.pick(earlier) if earlier and b.chance(2) else tensors.empty(b, shape)
    value = _write(b, value)
    for _ in range(b.pick((0, 0, 1, 1, 2))):
        value = b.pick(_LINKS)(b, value)
    _bystanders(b)
    return value


def _elimination(b: Builder, shape: Shape) -> Shaped:
    anchor = b.pick(("insert_slice", "insert_slice", "insert_slice", "buffer", "buffer", "materialize", "copy"))
    leading = (1,) * (anchor == "insert_slice" and b.chance(4))
    sizes = (*leading, *shape)
    room = tuple(size + b.pick((2, 0, 1)) for size in sizes) if anchor == "insert_slice" else shape

    def make_destination() -> Shaped:
        if anchor == "buffer":
            return b.memref(room)
        match b.pick(("argument", "lent", "lent", "any", "written", "computed")):
            case "argument":
                return tensors.cast(b, b.tensor_argument(room))
            case "lent":
                return buffers.lend(b, b.memref(room))
            case "any":
                return b.tensor(room)
            case "written":
                return tensors.insert(b, b.tensor_argument(room))
        return _computed(b, room)

    early = make_destination() if b.chance(2) else None
    outside = None if b.chance(4) else _computed(b, shape)
    destination = early or make_destination()

    def insert(b: Builder, carried: Shaped) -> Shaped:
        value = outside or _computed(b, shape)
        if anchor == "insert_slice":
            part = window(b, carried, sizes, (True,) * len(leading) + (False,) * len(shape))
            return insert_into(b, value, carried, part)
        if anchor == "copy":
            return b.define(carried, f"linalg.copy ins({value.typed}) outs({carried.typed}) -> {carried.type}")
        buffered = anchor == "buffer"
        result = buffers.materialize(b, value, destination if buffered else carried)
        return carried if buffered else result

    around = b.pick((None, None, None, "branch", "loop"))
    if not around:
        return insert(b, destination)
    start = b.tensor_argument(shape) if anchor == "buffer" else destination
    return control.loop(b, start, insert) if around == "loop" else control.branch(b, start, insert, lambda _, old: old)


@st.composite
def eliminations(draw: st.DrawFn) -> Program:
    b = Builder(draw, ("i32", "f32"))
    shape = b.shape(b.pick((1, 1, 2, 0)), least=1)
    results = []
    for _ in range(b.pick((1, 1, 2))):
        results.append(_elimination(b, shape))
        _bystanders(b)
    results += [b.pick(b.values)] * b.chance(4)
    returned = [(value.name, value.type) for value in results if value.kind == "tensor"]
    return b.finish([*returned, *((name, b.element) for name in b.scalars if "%v" in name)])
