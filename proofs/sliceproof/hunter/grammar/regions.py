"""Ops that derive a tensor by way of a region or a callee."""

from .builder import ELEMENT, Builder, Shaped, Update
from .scalars import condition, element, index
from .windows import Window, cast, extract_slice, insertion


def _yield(b: Builder, tensor: Shaped, like: Shaped) -> None:
    b.emit(f"scf.yield {cast(b, tensor, like.dims).typed}")


def branch(b: Builder, tensor: Shaped, then: Update, otherwise: Update) -> Shaped:
    name = b.name("t")
    for head, side in ((f"{name} = scf.if {condition(b)} -> {tensor.type} {{", then), ("} else {", otherwise)):
        b.emit(head)
        with b.region():
            _yield(b, side(b, tensor), tensor)
    b.emit("}")
    return b.note(name, tensor)


def loop(b: Builder, tensor: Shaped, body: Update) -> Shaped:
    name, counter, carried = map(b.name, ("t", "i", "t"))
    end = index(b, 2) if b.chance("dynamic trip count", 0.5) else b.constant(2)
    bounds = f"{counter} = {b.constant(0)} to {end} step {b.constant(1)}"
    b.emit(f"{name} = scf.for {bounds} iter_args({carried} = {tensor}) -> {tensor.type} {{")
    with b.region():
        b.scope.counters.append((counter, 2))
        _yield(b, body(b, b.note(carried, tensor)), tensor)
    b.emit("}")
    return b.note(name, tensor)


def forall(b: Builder, tensor: Shaped, body: Update) -> Shaped:
    """Each thread updates one row."""
    if not tensor.shape:
        return body(b, tensor)
    name, thread, shared = map(b.name, ("t", "i", "t"))
    threads, rest = min(tensor.shape[0], 2), tensor.shape[1:]
    zeros, ones = [0] * len(rest), [1] * len(tensor.shape)
    row = Window(f"[{', '.join([thread, *map(str, zeros)])}] {[1, *rest]} {ones}", (1, *rest), (1, *rest))
    b.emit(f"{name} = scf.forall ({thread}) in ({threads}) shared_outs({shared} = {tensor}) -> {tensor.type} {{")
    with b.region():
        b.scope.counters.append((thread, threads))
        b.scope.memrefs.clear()  # threads that write one would race
        output = Shaped(shared, "tensor", tensor.shape, tensor.dims)
        part = cast(b, body(b, extract_slice(b, output, row)), row.dims)
        b.emit(f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {insertion(part, output, row)} }}")
    b.emit("}")
    return b.note(name, tensor)


def call(b: Builder, *tensors: Shaped, fills: bool = False) -> Shaped:
    """The callee updates each tensor, with an element of its own. The result is the last of them."""
    callee, types = f"@g{len(b.callees)}", ", ".join(tensor.type for tensor in tensors)
    parameters = ", ".join(f"%t{n}: {tensor.type}, %v{n}: {ELEMENT}" for n, tensor in enumerate(tensors))
    b.callees.append(
        f"func.func private {callee}({parameters}) -> ({types}) {{\n  %c0 = arith.constant 0 : index\n"
        + "".join(_callee_update(number, tensor, fills) for number, tensor in enumerate(tensors))
        + f"  return {', '.join(f'%r{n}' for n in range(len(tensors)))} : {types}\n}}"
    )
    operands = ", ".join(f"{tensor}, {element(b)}" for tensor in tensors)
    signature = f"({', '.join(f'{tensor.type}, {ELEMENT}' for tensor in tensors)}) -> ({types})"
    names = [b.name("t") for _ in tensors]
    b.emit(f"{', '.join(names)} = func.call {callee}({operands}) : {signature}")
    return [b.note(name, tensor) for name, tensor in zip(names, tensors)][-1]


def _callee_update(number: int, tensor: Shaped, fills: bool) -> str:
    value, old, type = f"%v{number}", f"%t{number}", tensor.type
    if fills:
        return f"  %r{number} = linalg.fill ins({value} : {ELEMENT}) outs({old} : {type}) -> {type}\n"
    return f"  %r{number} = tensor.insert {value} into {old}[{', '.join(['%c0'] * len(tensor.shape))}] : {type}\n"
