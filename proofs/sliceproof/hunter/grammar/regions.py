"""Ops that derive a tensor by way of a region or a callee."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .builder import Builder, Shaped, Update, commas
from .scalars import condition, element, index
from .windows import Window, cast, extract_slice, insertion


def yield_as(b: Builder, tensors: Sequence[Shaped], like: Sequence[Shaped]) -> None:
    yielded = [cast(b, tensor, other.dims) for tensor, other in zip(tensors, like)]
    b.emit(f"scf.yield {commas(yielded)} : {commas(tensor.type for tensor in yielded)}")


def branch(b: Builder, tensor: Shaped, then: Update, otherwise: Update) -> Shaped:
    with b.region(f"{(name := b.name('t'))} = scf.if {condition(b)} -> {tensor.type} {{", ""):
        yield_as(b, [then(b, tensor)], [tensor])
    with b.region("} else {"):
        yield_as(b, [otherwise(b, tensor)], [tensor])
    return b.note(name, tensor)


@contextmanager
def carrying(b: Builder, head: str, tensors: Sequence[Shaped]) -> Iterator[list[Shaped]]:
    """A loop's body. Gives the tensors as it sees them. Afterwards the loop's results are the newest in scope."""
    names, inner = [b.name("t") for _ in tensors], [replace(tensor, name=b.name("t")) for tensor in tensors]
    pairs = commas(f"{carried} = {tensor}" for carried, tensor in zip(inner, tensors))
    with b.region(f"{commas(names)} = {head}({pairs}) -> ({commas(tensor.type for tensor in tensors)}) {{"):
        yield inner
    for name, tensor in zip(names, tensors):
        b.note(name, tensor)


def loop(b: Builder, body: Update, *tensors: Shaped) -> Shaped:
    """The tensors have one shape, and may change places in each iteration. The result is the last of them."""
    end = index(b, 2) if b.chance("dynamic trip count", 0.5) else b.constant(2)
    bounds = f"{(counter := b.name('i'))} = {b.constant(0)} to {end} step {b.constant(1)}"
    with carrying(b, f"scf.for {bounds} iter_args", tensors) as inner:
        b.scope.counters.append((counter, 2))
        b.scope.tensors += inner
        updated = [body(b, carried) for carried in inner]
        yield_as(b, updated[::-1] if b.chance("rotation", 0.3) else updated, tensors)
    return b.scope.tensors[-1]


def forall(b: Builder, body: Update, *tensors: Shaped) -> Shaped:
    """Each thread updates one row of each tensor. They have one shape, and the result is the last of them."""
    if not (shape := tensors[-1].shape):
        return body(b, tensors[-1])
    thread, threads, rest = b.name("i"), min(shape[0], 2), shape[1:]
    row = Window([(thread, 1, 1), *((0, size, 1) for size in rest)], b.shaped((1, *rest), (1, *rest)))
    with carrying(b, f"scf.forall ({thread}) in ({threads}) shared_outs", tensors) as outputs:
        b.scope.counters.append((thread, threads))
        if not b.chance("threads share buffers", 0.3):  # races leave little that is defined
            b.scope.memrefs.clear()
        parts = [cast(b, body(b, extract_slice(b, output, row)), row.piece.dims) for output in outputs]
        insertions = (f"tensor.parallel_insert_slice {insertion(*pair, row)}" for pair in zip(parts, outputs))
        b.emit(f"scf.forall.in_parallel {{ {' '.join(insertions)} }}")
    return b.scope.tensors[-1]


def call(b: Builder, *tensors: Shaped, fills: bool = False) -> Shaped:
    """The callee updates each tensor, with an element of its own. The result is the last of them."""
    callee, types = f"@g{len(b.declarations)}", commas(tensor.type for tensor in tensors)
    parameters = commas(f"%t{n}: {tensor.type}, %v{n}: {b.element}" for n, tensor in enumerate(tensors))
    b.declarations.append(
        f"func.func private {callee}({parameters}) -> ({types}) {{\n  %c0 = arith.constant 0 : index\n"
        + "".join(f"  %r{n} = {_callee_update(n, tensor, fills)}\n" for n, tensor in enumerate(tensors))
        + f"  return {commas(f'%r{n}' for n in range(len(tensors)))} : {types}\n}}"
    )
    operands = commas(f"{tensor}, {element(b)}" for tensor in tensors)
    signature = f"({commas(f'{tensor.type}, {b.element}' for tensor in tensors)}) -> ({types})"
    names = [b.name("t") for _ in tensors]
    b.emit(f"{commas(names)} = func.call {callee}({operands}) : {signature}")
    return [b.note(name, tensor) for name, tensor in zip(names, tensors)][-1]


def _callee_update(number: int, tensor: Shaped, fills: bool) -> str:
    if fills:
        return f"linalg.fill ins(%v{number} : {tensor.element}) outs(%t{number} : {tensor.type}) -> {tensor.type}"
    return f"tensor.insert %v{number} into %t{number}[{commas(['%c0'] * len(tensor.shape))}] : {tensor.type}"
