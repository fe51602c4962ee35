"""Function boundaries: the inputs that a source and its target share, and what a caller sees of a run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import z3

from .. import ir
from ..model.embeddings import WHOLE
from ..model.logic import Bool, all_equal, all_of, negate
from ..model.machine import Machine
from ..model.memory import Memory
from ..model.trace import Observed, Trace
from ..model.values import Buffer, Memref, Place, Value, row_major_strides
from ..model.world import Arbitrary, World
from ..ops.func import run_function


@dataclass(frozen=True, eq=False)
class Input:
    contents: Arbitrary
    view: Memref | None = None
    """The argument wherever it is a memref: in both functions, or in the target alone."""
    same_as: Sequence[tuple[int, Bool]] = ()
    """The earlier arguments that may be this very view, each with its condition."""


@dataclass(frozen=True, eq=False)
class Outcome:
    trace: Trace
    returns: Bool
    """False after a failed assert."""
    results: list[Observed]
    memory: Memory


def may_become(source: ir.Type, target: ir.Type) -> bool:
    """Whether a target may have this type at its boundary where the source has that one."""
    if ir.is_tensor(source) and ir.is_memref(target):
        assert isinstance(source, ir.ShapedType) and isinstance(target, ir.ShapedType)
        return (source.shape, source.element) == (target.shape, target.element)
    return source == target


def make_inputs(world: World, source: ir.Op, target: ir.Op) -> list[Input]:
    inputs: list[Input] = []
    world.assume("index arithmetic does not overflow")
    for number, (argument, counterpart) in enumerate(zip(source.body.arguments, target.body.arguments, strict=True)):
        type, name = counterpart.type, f"argument{number}"
        if (isinstance(type, ir.ShapedType) and type.shape is None) or ir.element_type(type).name.startswith("memref<"):
            raise ir.Unsupported(source.location, f"argument {argument.name} has the type {type}")
        is_scalar = not isinstance(type, ir.ShapedType)
        contents = world.arbitrary(name, ir.element_type(type), world.shape(type, f"{name}.size"), defined=is_scalar)
        if not ir.is_memref(type):
            inputs.append(Input(contents))
            continue
        shared = ir.is_memref(argument.type)
        writable = shared or ir.is_writable_argument(argument)
        buffer = Buffer(name, contents.tensor.shape, contents.tensor.elements, visible=shared, writable=writable)
        view = _whole_view(world, buffer, counterpart.shaped_type)
        inputs.append(_with_aliases(world, Input(contents, view), inputs) if shared else Input(contents, view))
    return inputs


def _whole_view(world: World, buffer: Buffer, type: ir.ShapedType) -> Memref:
    offset, strides = 0, row_major_strides(buffer.shape)
    if type.layout:
        world.assume("no argument's layout takes two indices to one cell")
        numbers = (type.layout.offset, *type.layout.strides)
        offset, *listed = (world.integer("layout") if number is None else number for number in numbers)
        strides = tuple(listed)
        world.strides += strides
    return Memref(buffer.shape, (Place(True, buffer, WHOLE),), offset, strides)


def _with_aliases(world: World, input: Input, earlier: Sequence[Input]) -> Input:
    assert input.view
    view, same_as, places = input.view, [], []
    own: Bool = True
    for number, other in enumerate(earlier):
        if other.view and other.view.places[-1].buffer.visible and other.contents.element == input.contents.element:
            world.assume("two memref arguments are the same view, or do not overlap")
            facts = [(each.offset, *each.shape, *each.strides) for each in (view, other.view)]
            home = other.view.places[-1]
            same = all_of(own, home.when, all_equal(*facts), z3.FreshBool("same"))
            if same is not False:
                same_as.append((number, same))
                places.append(replace(home, when=same))
                own = all_of(own, negate(same))
    return Input(input.contents, replace(view, places=(*places, replace(view.places[0], when=own))), same_as)


def run(m: Machine, function: ir.Op, inputs: Sequence[Input]) -> Outcome:
    arguments: list[Value] = []
    for argument, input in zip(function.body.arguments, inputs):
        if input.view and ir.is_memref(argument.type):
            arguments.append(input.view)
        else:
            tensor = input.contents.tensor
            arguments.append(tensor if isinstance(argument.type, ir.ShapedType) else tensor.at(()))
    results = run_function(m, function, arguments)
    return Outcome(m.trace, m.running, [m.memory.observe(result) for result in results], m.memory)
