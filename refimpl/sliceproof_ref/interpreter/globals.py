"""The buffers of `memref.global`s."""

from collections.abc import Mapping

import numpy as np

from sliceproof_spec import ir

from . import integers
from .elements import Elements
from .forms import JSON, bad_input, read_array
from .layouts import Strided
from .memory import Memory
from .races import repeated
from .signals import Refusal, running
from .values import Memref


def read_globals(memory: Memory, function: ir.Op, given: Mapping[str, JSON]) -> dict[ir.Global, Memref]:
    """The globals that the function uses or that are given. One that is not given holds its initial value."""
    if not isinstance(given, Mapping):
        raise ir.InputError(function.location, '"globals" must be an object')
    forms = {}
    for name, form in given.items():
        declared = ir.Global.named(function, name.removeprefix("@"))
        if declared is None or not declared.is_input:
            raise ir.InputError(function.location, f"{name} is not a mutable or external memref.global")
        forms[declared] = form
    views = {}
    for declared in dict.fromkeys([*ir.Global.used_by(function), *forms]):
        with running(declared.op):
            views[declared] = _allocate(memory, declared, forms)
    return views


def _allocate(memory: Memory, declared: ir.Global, forms: Mapping[ir.Global, JSON]) -> Memref:
    type, initial = declared.type, declared.initial_value
    if type is None or (type.layout and None in (type.layout.offset, *type.layout.strides)):
        raise Refusal("a layout that is dynamic, or not strided, is not supported")
    view = memory.allocate(declared.op, type.element, Strided.default(type, tuple(size or 0 for size in type.dims)))
    if type.layout and repeated(view.cells, view.buffer.size).any():
        raise Refusal("a layout that takes two indices to one cell is not supported")
    view.buffer.read_only = declared.is_constant
    view.buffer.symbol = f"@{declared.name}" if declared.is_input else None
    if declared in forms:
        view.buffer.contents.put(view.cells, Elements.of(read_array(forms[declared], type)))
    elif isinstance(initial, np.ndarray):
        flat = initial.reshape(-1)
        if type.element.part:
            data = flat
        elif type.element.kind == "float":
            data = ir.float_array(flat, type.element)
        else:
            data = integers.wrap(flat, type.element.width)
        view.buffer.contents.put(view.cells.reshape(-1) if type.layout else slice(None), Elements(type.element, data))
    elif initial is None:
        raise bad_input(f'@{declared.name} is external; say what it holds under "globals" in the inputs')
    elif isinstance(initial, ir.UnknownWeights):
        raise Refusal("the file does not give the elements of this dense_resource")
    elif initial is not True:
        raise Refusal("this kind of initial value is not supported")
    return view
