"""Ops that derive a tensor by way of a region or a callee."""

from collections.abc import Iterable, Sequence

from .builder import ELEMENT, Builder, Shaped, Update
from .scalars import condition, element, index
from .windows import Window, cast, extract_slice, insertion


def _listed(texts: Iterable[object]) -> str:
    return ", ".join(map(str, texts))


def _yield(b: Builder, tensors: Sequence[Shaped], like: Sequence[Shaped]) -> None:
    yielded = [cast(b, tensor, other.dims) for tensor, other in zip(tensors, like)]
    b.emit(f"scf.yield {_listed(yielded)} : {_listed(tensor.type for tensor in yielded)}")


def branch(b: Builder, tensor: Shaped, then: Update, otherwise: Update) -> Shaped:
    name = b.name("t")
    for head, side in ((f"{name} = scf.if {condition(b)} -> {tensor.type} {{", then), ("} else {", otherwise)):
        b.emit(head)
        with b.region():
            _yield(b, [side(b, tensor)], [tensor])
    b.emit("}")
    return b.note(name, tensor)


def _carrying(b: Builder, head: str, tensors: Sequence[Shaped]) -> tuple[list[str], list[Shaped]]:
    """Opens a loop. Gives the names of its results, and the tensors as its body sees them."""
    names, inner = [b.name("t") for _ in tensors], [Shaped(b.name("t"), "tensor", t.shape, t.dims) for t in tensors]
    pairs = _listed(f"{carried} = {tensor}" for carried, tensor in zip(inner, tensors))
    b.emit(f"{_listed(names)} = {head}({pairs}) -> ({_listed(tensor.type for tensor in tensors)}) {{")
    return names, inner


def _close(b: Builder, names: Sequence[str], tensors: Sequence[Shaped]) -> Shaped:
    b.emit("}")
    return [b.note(name, tensor) for name, tensor in zip(names, tensors)][-1]


def loop(b: Builder, body: Update, *tensors: Shaped) -> Shaped:
    """The tensors have one shape, and may change places in each iteration. The result is the last of them."""
    end = index(b, 2) if b.chance("dynamic trip count", 0.5) else b.constant(2)
    bounds = f"{(counter := b.name('i'))} = {b.constant(0)} to {end} step {b.constant(1)}"
    names, inner = _carrying(b, f"scf.for {bounds} iter_args", tensors)
    with b.region():
        b.scope.counters.append((counter, 2))
        b.scope.tensors += inner
        updated = [body(b, carried) for carried in inner]
        _yield(b, updated[::-1] if b.chance("rotation", 0.3) else updated, tensors)
    return _close(b, names, tensors)


def forall(b: Builder, body: Update, *tensors: Shaped) -> Shaped:
    """Each thread updates one row of each tensor. They have one shape, and the result is the last of them."""
    if not (shape := tensors[-1].shape):
        return body(b, tensors[-1])
    thread, threads, rest = b.name("i"), min(shape[0], 2), shape[1:]
    zeros, ones = [0] * len(rest), [1] * len(shape)
    row = Window(f"[{_listed([thread, *zeros])}] {[1, *rest]} {ones}", (1, *rest), (1, *rest))
    names, outputs = _carrying(b, f"scf.forall ({thread}) in ({threads}) shared_outs", tensors)
    with b.region():
        b.scope.counters.append((thread, threads))
        if not b.chance("threads share buffers", 0.3):  # races leave little that is defined
            b.scope.memrefs.clear()
        parts = [cast(b, body(b, extract_slice(b, output, row)), row.dims) for output in outputs]
        insertions = (f"tensor.parallel_insert_slice {insertion(*pair, row)}" for pair in zip(parts, outputs))
        b.emit(f"scf.forall.in_parallel {{ {' '.join(insertions)} }}")
    return _close(b, names, tensors)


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
