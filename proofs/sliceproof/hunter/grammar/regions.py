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


def call(b: Builder, tensor: Shaped) -> Shaped:
    callee, type = f"@g{len(b.callees)}", tensor.type
    origin = ", ".join(["%c0"] * len(tensor.shape))
    b.callees += [
        f"func.func private {callee}(%t: {type}, %v: {ELEMENT}) -> {type} {{\n"
        "  %c0 = arith.constant 0 : index\n"
        f"  %r = tensor.insert %v into %t[{origin}] : {type}\n"
        f"  return %r : {type}\n"
        "}"
    ]
    return b.tensor(tensor, f"func.call {callee}({tensor}, {element(b)}) : ({type}, {ELEMENT}) -> {type}")
