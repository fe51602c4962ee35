"""Programs of any ops, each with an input."""

from hypothesis import strategies as st

from tests.properties.generator import bufferized, buffers, control, structured, tensors, vectors
from tests.properties.generator.builder import Builder, Program, Shaped

_EFFECTS = (control.call, control.assertion, control.unknown, control.unknown_tensor)
_REGIONS = (
    *(control.branch, control.loop, control.forall) * 2,
    control.switch,
    control.execute_region,
    control.while_loop,
)
_UPDATES = (structured.fill, tensors.insert, tensors.insert_slice, structured.pointwise)


def _body(b: Builder, start: Shaped) -> Shaped:
    for _ in range(b.between(0, 2)):
        b.pick(b.pick((buffers.STEPS, tensors.STEPS, _EFFECTS, (_region,) if b.depth < 2 else _UPDATES)))(b)
    return b.pick(_UPDATES)(b, start) if b.chance(2) else b.tensor(start.shape)


def _region(b: Builder) -> None:
    b.pick(_REGIONS)(b, b.tensor(), _body)


# One mix for a whole program, so that ops which interact, such as loans and stores, meet often.
_MIXES = (
    tensors.STEPS,
    (*tensors.STEPS, *structured.STEPS * 2),
    (*buffers.STEPS, *_UPDATES, *structured.STEPS, tensors.extract_slice, tensors.select),
    (*buffers.STEPS, *_UPDATES, *_EFFECTS, *[_region] * 8),
    (*bufferized.STEPS, *buffers.STEPS, *_UPDATES),
    (*[vectors.round_trip] * 12, *buffers.STEPS, tensors.empty, tensors.extract_slice),
    (*tensors.STEPS, *structured.STEPS, *buffers.STEPS, *_EFFECTS, *[_region] * 5),
)


@st.composite
def programs(draw: st.DrawFn, most_steps: int = 7, elements: tuple[str, ...] = ("i8", "i32", "i8", "f16")) -> Program:
    return any_program(Builder(draw, elements), most_steps)


def any_program(b: Builder, most_steps: int = 7) -> Program:
    steps = b.pick(_MIXES)
    for _ in range(b.between(2, most_steps)):
        b.pick(steps)(b)
    # Some values stay unused, as an invalid one is harmless until it is returned.
    results = [(value.name, value.type) for value in b.values if "%v" in value.name and not b.slips(2)]
    return b.finish([*results, *((name, b.element) for name in b.scalars if "%v" in name)])
