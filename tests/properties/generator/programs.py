"""Programs of any ops, each with an input."""

from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import Focus, Program, generate
from sliceproof.hunter.grammar.builder import Shaped
from tests.properties.generator import bufferized, buffers, control, layouts, structured, tensors, vectors
from tests.properties.generator.builder import WideBuilder

_EFFECTS = (control.call, control.assertion, control.unknown, control.unknown_tensor)
_REGIONS = (
    *(control.branch, control.loop, control.forall) * 2,
    control.switch,
    control.execute_region,
    control.while_loop,
)
_UPDATES = (structured.fill, tensors.insert, tensors.insert_slice, structured.pointwise)


def _body(b: WideBuilder, start: Shaped) -> Shaped:
    for _ in range(b.between(0, 2)):
        b.choose(b.choose((buffers.STEPS, tensors.STEPS, _EFFECTS, (_region,) if b.depth < 2 else _UPDATES)))(b)
    return b.choose(_UPDATES)(b, start) if b.one_in(2) else b.tensor(start.shape)


def _region(b: WideBuilder) -> None:
    b.choose(_REGIONS)(b, b.tensor(), _body)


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


def any_program(
    choices: Choices, most_steps: int = 7, elements: tuple[str, ...] = ("i8", "i32", "i8", "f16")
) -> Program:
    b = WideBuilder(choices, elements)
    steps = b.choose(_MIXES)
    for _ in range(b.between(2, most_steps)):
        if b.one_in(4):
            tensors.affine_index(b)
        b.choose(steps)(b)
    return b.finish(b.results())


def elimination(choices: Choices) -> Program:
    """One of the hunt's programs in which empty tensors flow to anchors."""
    return generate(choices, Focus.INSERTIONS)


def any_or_elimination(choices: Choices, most_steps: int = 7) -> Program:
    """Without floats, for tests that ask for a proof."""
    return elimination(choices) if choices.happens(0.5) else any_program(choices, most_steps, ("i8",))


def seeded_program(seed: int) -> Program:
    """For tests that need each program as a case of its own. One in ten is a transfer, and one in ten a chain of views."""
    return {0: layouts.transfer, 1: layouts.views}.get(seed % 10, any_program)(Choices(seed))
