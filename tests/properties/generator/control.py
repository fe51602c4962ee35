"""Steps that add a branch, a loop, a call, an assert or an unknown op. A `body` makes a tensor like the one it is given."""

from sliceproof.hunter.grammar import regions
from sliceproof.hunter.grammar.builder import Builder, Shaped, Update
from sliceproof.hunter.grammar.regions import carrying, yield_as
from sliceproof.hunter.grammar.scalars import condition, element, index
from sliceproof.hunter.grammar.windows import Window, cast, extract_slice, insertion
from tests.properties.generator.builder import WideBuilder


def branch(b: WideBuilder, start: Shaped, body: Update) -> Shaped:
    return regions.branch(b, start, body, body)


def loop(b: WideBuilder, start: Shaped, body: Update) -> Shaped:
    counter, low, step, trips = b.name("i"), b.choose((0, 1, -1)), b.choose((1, 2)), b.choose((2, 1, 0, 3))
    bounds = f"{index(b, low)} to {index(b, low + step * trips)} step {index(b, step)}"
    with carrying(b, f"scf.for {counter} = {bounds} iter_args", [start]) as (carried,):
        if b.one_in(2):
            b.scope.elements.append(b.from_index(counter))
        if low == 0:
            b.scope.indices.append((counter, 0))
        yield_as(b, [body(b, b.note(carried.name, carried))], [start])
    return b.scope.tensors[-1]


def switch(b: WideBuilder, start: Shaped, body: Update) -> Shaped:
    name = b.name("v")
    b.emit(f"{name} = scf.index_switch {index(b, b.between(0, 1))} -> {start.type}")
    for label in ("case 1", "default"):
        with b.region(f"{label} {{"):
            yield_as(b, [body(b, start)], [start])
    return b.note(name, start)


def execute_region(b: WideBuilder, start: Shaped, body: Update) -> Shaped:
    with b.region(f"{(name := b.name('v'))} = scf.execute_region -> {start.type} {{"):
        yield_as(b, [body(b, start)], [start])
    return b.note(name, start)


def while_loop(b: WideBuilder, start: Shaped, body: Update) -> Shaped:
    name, counter, carried = b.name("v"), b.name("v"), b.name("v")
    types = f"{start.type}, index"
    initial = f"{carried} = {start}, {counter} = {index(b, 0)}"
    with b.region(f"{name}, {b.name('v')} = scf.while ({initial}) : ({types}) -> ({types}) {{", ""):
        goes_on = b.define("x", f"arith.cmpi slt, {counter}, {index(b, b.between(0, 2))} : index")
        b.emit(f"scf.condition({goes_on}) {carried}, {counter} : {types}")
    with b.region("} do {"):
        b.emit(f"^bb0({carried}: {start.type}, {counter}: index):")
        value = cast(b, body(b, b.note(carried, start)), start.dims)
        following = b.define("x", f"arith.addi {counter}, {b.constant(1)} : index")
        b.emit(f"scf.yield {value}, {following} : {types}")
    return b.note(name, start)


def forall(b: WideBuilder, out: Shaped, body: Update) -> Shaped:
    """Each iteration inserts one row. They may collide, or leave rows out."""
    if not out.shape or not out.shape[0]:
        return out
    row, count = b.name("i"), b.extent(b.choose(range(min(out.shape[0], 3), -1, -1)))
    piece = b.shaped(out.shape[1:], out.dims[1:])
    sizes = [index(b, size) if dim is None else size for dim, size in zip(piece.dims, piece.shape)]
    # The verifier rejects a literal offset into an empty dimension.
    rest = [(b.constant(0) if size == 0 else 0, size, 1) for size in sizes]
    part = Window([(0 if b.one_in(5) else row, 1, 1), *rest], piece)
    with carrying(b, f"scf.forall ({row}) in ({count}) shared_outs", [out]) as (shared,):
        b.scope.elements.append(b.from_index(row))
        insert_in_parallel(b, body(b, extract_slice(b, shared, part)), shared, part)
    return b.scope.tensors[-1]


def insert_in_parallel(b: Builder, piece: Shaped, shared: Shaped, part: Window) -> None:
    operands = insertion(cast(b, piece, part.piece.dims), shared, part)
    b.emit(f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {operands} }}")


def call(b: WideBuilder) -> None:
    """The callee fills its argument, or hands it back."""
    value, callee = b.tensor(), f"@g{len(b.declarations)}"
    if b.one_in(2):
        regions.call(b, value, fills=True)
    else:
        b.declarations.append(
            f"func.func private {callee}(%t: {value.type}) -> {value.type} {{ return %t : {value.type} }}"
        )
        b.make(value, f"func.call {callee}({value}) : ({value.type}) -> {value.type}")


def assertion(b: WideBuilder) -> None:
    holds = condition(b) if b.one_in(3) else b.argument("c", "i1", not b.one_in(4))
    b.emit(f'cf.assert {holds}, "stop"')


def unknown(b: WideBuilder) -> None:
    """An unregistered op, or a call to a function without a body."""
    value = b.memref() if b.one_in(3) else b.tensor()
    signature = f"({value.type}) -> {b.element}"
    if b.one_in(2):
        callee = f"@g{len(b.declarations)}"
        b.declarations.append(f"func.func private {callee}{signature}")
        b.scope.elements.append(b.define("x", f"func.call {callee}({value}) : {signature}"))
    else:
        b.scope.elements.append(b.define("x", f'"test.use"({value}) : {signature}'))


def unknown_tensor(b: WideBuilder) -> None:
    shape = b.shape()
    result = b.shaped(shape, shape)
    b.make(result, f'"test.make"({element(b)}) : ({b.element}) -> {result.type}')
