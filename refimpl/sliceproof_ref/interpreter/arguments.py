"""A function's inputs, from JSON to values and buffers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sliceproof_spec import ir

from .elements import Elements
from .forms import JSON, bad_input, is_integer, read_array
from .layouts import Strided
from .memory import Memory
from .races import repeated
from .signals import Refusal
from .values import Memref, Runtime, Tensor


def read_arguments(memory: Memory, function: ir.Op, inputs: Sequence[JSON]) -> list[Runtime]:
    parameters = function.body.arguments
    if not isinstance(inputs, list | tuple) or len(inputs) != len(parameters):
        got = len(inputs) if isinstance(inputs, list | tuple) else "no list"
        name = function.attribute("sym_name")
        raise ir.InputError(function.location, f"@{name} takes a list of {len(parameters)} inputs; got {got}")
    given: dict[int, Runtime] = {}
    for number, (parameter, form) in enumerate(zip(parameters, inputs)):
        if not _is_alias(form):
            with _reading(function, number):
                given[number] = _argument(memory, form, parameter.type)
    arguments = []
    for number, parameter in enumerate(parameters):
        with _reading(function, number):
            argument = given[number] if number in given else _alias(given[_original(inputs, number)], parameter.type)
        if isinstance(argument, Memref):
            buffer = argument.buffer
            buffer.argument = number if buffer.argument is None else buffer.argument
        arguments.append(argument)
    for parameter, view in zip(parameters, arguments):
        if isinstance(view, Memref) and ir.is_noalias(parameter):
            view.buffer.breaks_noalias = sum(other is view for other in arguments) > 1
    return arguments


@contextmanager
def _reading(function: ir.Op, number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        name = function.body.arguments[number].name
        raise refusal.error(function.location, f"input {number} ({name}): {refusal}") from None


def _argument(memory: Memory, form: JSON, type: ir.Type) -> Runtime:
    if isinstance(type, ir.ScalarType):
        if form is None:
            raise bad_input("a scalar argument cannot be undef")
        return Elements.of(read_array(form, type))
    if type.kind != "memref":
        return Tensor(Elements.of(read_array(form, type)))
    placement = {}
    if isinstance(form, dict):
        form = dict(form)
        placement = {key: form.pop(key) for key in ("offset", "strides", "read_only") if key in form}
    contents = Elements.of(read_array(form, type))
    view = memory.allocate(None, type.element, _layout(Strided.default(type, contents.shape), placement, type))
    cells = view.cells
    if repeated(cells, view.buffer.size).any():
        raise bad_input(f"{view.layout} take two indices to one cell")
    view.buffer.contents.put(cells, contents)
    view.buffer.read_only = placement.get("read_only", False)
    if not isinstance(view.buffer.read_only, bool):
        raise bad_input('"read_only" must be true or false')
    return view


def _layout(default: Strided, placement: dict[str, JSON], type: ir.ShapedType) -> Strided:
    offset, strides = placement.get("offset", default.offset), placement.get("strides", list(default.strides))
    if not is_integer(offset):
        raise bad_input('"offset" must be an integer')
    if not isinstance(strides, list) or len(strides) != len(default.shape) or not all(map(is_integer, strides)):
        raise bad_input(f'"strides" must be a list of {len(default.shape)} integers')
    layout = replace(default, offset=offset, strides=tuple(strides))
    if not layout.fits(type):
        raise bad_input(f"{layout} do not fit {type}")
    return layout


def _is_alias(form: JSON) -> bool:
    return isinstance(form, dict) and set(form) == {"same_as"}


def _original(inputs: Sequence[JSON], number: int) -> int:
    """The input that spells out the buffer, at the end of a chain of `same_as`."""
    for _ in inputs:
        target = inputs[number]["same_as"]
        if not is_integer(target) or not 0 <= target < len(inputs):
            raise bad_input(f'"same_as" must be an argument number from 0 to {len(inputs) - 1}')
        number = int(target)
        if not _is_alias(inputs[number]):
            return number
    raise bad_input('"same_as" leads in a circle')


def _alias(original: Runtime, type: ir.Type) -> Memref:
    if not (isinstance(original, Memref) and isinstance(type, ir.ShapedType) and type.kind == "memref"):
        raise bad_input('"same_as" needs two memref arguments')
    element = original.buffer.contents.element
    if element != type.element or not original.layout.fits(type):
        raise bad_input(f"a view of {element} with {original.layout} does not fit {type}")
    return original
