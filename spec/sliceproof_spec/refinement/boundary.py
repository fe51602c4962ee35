"""Function boundaries: the inputs that a source and its target share, and what a caller sees of a run."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from .. import ir
from ..model.embeddings import Base
from ..model.machine import Machine
from ..model.memory import Memory
from ..model.trace import Observed, Trace
from ..model.values import UNDEF, Buffer, Memref, Value
from ..model.world import Arbitrary, World
from ..ops.blur import as_argument
from ..ops.func import run_function
from ..ops.memref.buffers import has_cell_for_each_index
from ..ops.shapes import at_rank
from ..ops.unknown import form_of, op_key, slots_key
from ..smt.logic import Bool, all_equal, all_of, fresh_index, negate, static
from ..smt.symbols import fresh_bool

_REDUCING = ("linalg.softmax", "vector.contract", "vector.multi_reduction")


@dataclass(frozen=True, eq=False)
class Input:
    contents: Arbitrary
    view: Memref | None = None
    """The argument wherever it is a memref: in both functions, or in the target alone."""
    same_as: Sequence[tuple[int, Bool]] = ()
    """The earlier arguments that may be this very view, each with its condition."""
    symbol: str | None = None
    """Its name, if it is a global."""
    may_alias: bool = False


@dataclass(frozen=True, eq=False)
class Outcome:
    trace: Trace
    returns: Bool
    """False after a failed assert, or an unknown op that does not return."""
    results: list[Observed]
    memory: Memory


def _is_bufferized(source: ir.Type, target: ir.Type) -> bool:
    return ir.is_tensor(source) and not ir.is_sparse(source) and ir.is_memref(target)


def may_become(source: ir.Type, target: ir.Type) -> bool:
    """Whether a target may have this type at its boundary where the source has that one."""
    if _is_bufferized(source, target):
        assert isinstance(source, ir.ShapedType) and isinstance(target, ir.ShapedType)
        return (source.shape, source.element) == (target.shape, target.element)
    return source == target


def may_return(source: ir.Type, target: ir.Type) -> bool:
    """Bufferization also folds casts into a result's type. The shapes are still compared as values."""
    if _is_bufferized(source, target):
        return ir.element_type(source) == ir.element_type(target)
    return source == target


def signature_mismatch(source: ir.Op, target: ir.Op) -> str | None:
    olds, news = (ir.function_type(function) for function in (source, target))
    if all(len(a) == len(b) and all(map(fits, a, b)) for fits, a, b in zip((may_become, may_return), olds, news)):
        return None
    types = (function.attribute("function_type") for function in (source, target))
    return "the source has the type {}, but the target {}".format(*types)


def may_pass(source: ir.Type, target: ir.Type) -> bool:
    """The same for an operand of an unknown op, which was compiled for one layout, memory space or encoding."""
    if not (isinstance(source, ir.ShapedType) and isinstance(target, ir.ShapedType)):
        return source == target
    return _is_bufferized(source, target) or (
        replace(source, shape=target.shape) == target and ir.is_unranked(source) == ir.is_unranked(target)
    )


def make_inputs(world: World, source: ir.Op, target: ir.Op, ranks: Sequence[int] = ()) -> list[Input]:
    """The arguments, then the globals. `ranks` has one rank for each unranked argument."""
    inputs: list[Input] = []
    pending = list(ranks)
    for number, (argument, counterpart) in enumerate(zip(source.body.arguments, target.body.arguments, strict=True)):
        type, name = counterpart.type, f"argument{number}"
        if (ir.is_unranked(type) and not pending) or ir.element_type(type).name.startswith("memref<"):
            raise ir.Unsupported(source.location, f"argument {argument.name} has the type {type}")
        if ir.is_unranked(type):
            type = at_rank(counterpart.shaped_type, pending.pop(0))
        if viewed := _viewed_element(argument, counterpart):
            world.assume("an argument of bytes holds whole elements of its memref.view, and overlaps no other")
            (size,) = counterpart.shaped_type.dims
            type = replace(counterpart.shaped_type, shape=(size and size // viewed.byte_count,), element=viewed)
        is_scalar = not isinstance(type, ir.ShapedType)
        contents = world.given(name, ir.element_type(type), world.shape(type, f"{name}.size"), defined=is_scalar)
        if not (isinstance(type, ir.ShapedType) and type.kind == "memref"):
            inputs.append(Input(contents))
            continue
        shared = ir.is_memref(argument.type)
        writable = shared or ir.is_writable_argument(argument)
        buffer = Buffer(name, contents.tensor.shape, contents.tensor.elements, visible=shared, writable=writable)
        view = world.whole_view(buffer, type)
        input = Input(contents, view, may_alias=shared and not viewed and not ir.is_noalias(argument))
        inputs.append(_with_aliases(input, inputs) if input.may_alias else input)
    olds, news = map(ir.reachable_ops, (source, target))
    _relate_unknown_ops(world, *(list(filter(ir.is_unknown, ops)) for ops in (olds, news)))
    if source is not target:
        world.left_alone = _reducing_forms(olds) & _reducing_forms(news)
    return [*inputs, *_globals(world, source, target)]


def _viewed_element(old: ir.Value, new: ir.Value) -> ir.ScalarType | None:
    """An argument of bytes that is only viewed as one type is taken to hold elements of that type."""
    elements = {ir.viewed_element(argument) for argument in (old, new) if argument.uses}
    if len(elements) > 1 or (any(elements) and not ir.viewed_element(old)):
        raise ir.Unsupported(old.block.parent.location, f"the two programs do not view {old.name} as one type")
    return next(iter(elements), None)


def _reducing_forms(ops: Sequence[ir.Op]) -> set[Hashable]:
    forms = {form_of(op) for op in ops if op.name in _REDUCING and ir.is_effect_free(op)}
    return forms | {op.name for op in ops if op.name in ir.WINOGRAD_OPS}


def _globals(world: World, source: ir.Op, target: ir.Op) -> Iterator[Input]:
    used = [each for function in (source, target) for each in ir.Global.used_by(function) if each.is_input]
    for name, declared in {each.name: each for each in used}.items():
        old, new = (ir.Global.named(function, name) for function in (source, target))
        if not (old and new and _declaration(old) == _declaration(new) and (type := declared.type)):
            raise ir.Unsupported(declared.op.location, f"the two programs do not declare @{name} alike")
        shape = static(type.dims)
        contents, writable = world.given("global", type.element, shape), not declared.is_constant
        if not has_cell_for_each_index(type):
            raise ir.Unsupported(declared.op.location, f"the layout of @{name} is not supported")
        buffer = Buffer(name, shape, contents.tensor.elements, visible=True, writable=writable, storage="global")
        view = world.whole_view(replace(buffer, alignment=ir.alignment(declared.op)), type)
        world.globals[old] = world.globals[new] = view
        yield Input(contents, view, symbol=f"@{name}")


def _declaration(declared: ir.Global) -> object:
    op = declared.op
    return (
        declared.type,
        declared.is_constant,
        op.attribute_texts.get("initial_value"),
        ir.is_private(op),
        ir.alignment(op),
    )


def _relate_unknown_ops(world: World, olds: Sequence[ir.Op], news: Sequence[ir.Op]) -> None:
    """Note where the source's unknown ops have tensors, since the target's may have memrefs there."""
    for op in olds:
        tensors = {slot for slot, value in enumerate((*op.operands, *op.results)) if ir.is_tensor(value.type)}
        world.tensor_slots[slots_key(op)] = tensors & world.tensor_slots.get(slots_key(op), tensors)
    declared = {slots_key(op): ir.accesses(op) for op in olds}
    for op in news:
        if declared.get(slots_key(op), ir.accesses(op)) != ir.accesses(op):
            raise ir.Unsupported(op.location, f"the two programs do not declare the accesses of {op_key(op)} alike")


def _with_aliases(input: Input, earlier: Sequence[Input]) -> Input:
    assert input.view
    view, same_as, places = input.view, [], []
    own: Bool = True
    for number, other in enumerate(earlier):
        if other.view and other.may_alias and other.contents.element == input.contents.element:
            facts = [(each.offset, *each.shape, *each.strides) for each in (view, other.view)]
            home = other.view.places[-1]
            same = all_of(own, home.when, all_equal(*facts), fresh_bool("same"))
            if same is not False:
                same_as.append((number, same))
                places.append(replace(home, when=same))
                own = all_of(own, negate(same))
    return replace(input, view=replace(view, places=(*places, replace(view.places[0], when=own))), same_as=same_as)


def run(m: Machine, function: ir.Op, inputs: Sequence[Input]) -> Outcome:
    arguments: list[Value] = []
    for argument, input in zip(function.body.arguments, inputs):
        if input.view and ir.is_memref(argument.type):
            arguments.append(input.view)
        else:
            tensor = as_argument(m, argument, input.contents.tensor)
            arguments.append(tensor if isinstance(argument.type, ir.ShapedType) else tensor.at(()))
    results = run_function(m, function, arguments)
    for place in (place for result in results if isinstance(result, Memref) for place in result.places):
        m.forbid_twins(place, "bufferization.to_buffer")
        if isinstance(place.cells, Base) and not place.buffer.visible:
            m.world.assume("a caller reads only the first element of a new buffer whose base it gets")
            is_filled = place.buffer.initial.at(fresh_index(len(place.buffer.shape))) is not UNDEF
            has_data = is_filled or place.buffer in m.memory.contents
            m.gap(all_of(place.when, has_data), "unsupported", "it returns the base of its own buffer with data")
    return Outcome(
        m.trace, all_of(m.running, m.trace.has_returned), [m.memory.observe(result) for result in results], m.memory
    )
