"""Steps that add a branch, a loop, a call, an assert or an unknown op. A `body` makes a tensor like the one it is given."""

from collections.abc import Callable

from tests.properties.generator.builder import Builder, Shaped, commas

Body = Callable[[Builder, Shaped], Shaped]


def _yield(b: Builder, value: Shaped, like: Shaped) -> None:
    b.line(f"scf.yield {b.cast(value, like.dims).typed}")


def branch(b: Builder, start: Shaped, body: Body, otherwise: Body | None = None) -> Shaped:
    name = b.fresh()
    with b.region(f"{name} = scf.if {b.condition()} -> {start.type} {{", None):
        _yield(b, body(b, start), start)
    with b.region("} else {"):
        _yield(b, (otherwise or body)(b, start), start)
    return b.keep(start, name)


def loop(b: Builder, start: Shaped, body: Body) -> Shaped:
    name, counter, carried = b.fresh(), b.fresh(), b.fresh()
    low, step, trips = b.pick((0, 1, -1)), b.pick((1, 2)), b.pick((2, 1, 0, 3))
    bounds = f"{b.index(low)} to {b.index(low + step * trips)} step {b.index(step)}"
    with b.region(f"{name} = scf.for {counter} = {bounds} iter_args({carried} = {start}) -> {start.type} {{"):
        if b.chance(2):
            b.scalars.append(b.from_index(counter))
        if low == 0:
            b.indices.append((counter, 0))
        _yield(b, body(b, b.keep(start, carried)), start)
    return b.keep(start, name)


def switch(b: Builder, start: Shaped, body: Body) -> Shaped:
    name = b.fresh()
    b.line(f"{name} = scf.index_switch {b.index(b.between(0, 1))} -> {start.type}")
    for label in ("case 1", "default"):
        with b.region(f"{label} {{"):
            _yield(b, body(b, start), start)
    return b.keep(start, name)


def execute_region(b: Builder, start: Shaped, body: Body) -> Shaped:
    with b.region(f"{(name := b.fresh())} = scf.execute_region -> {start.type} {{"):
        _yield(b, body(b, start), start)
    return b.keep(start, name)


def while_loop(b: Builder, start: Shaped, body: Body) -> Shaped:
    name, counter, carried = b.fresh(), b.fresh(), b.fresh()
    types = f"{start.type}, index"
    initial = f"{carried} = {start}, {counter} = {b.index(0)}"
    with b.region(f"{name}, {b.fresh()} = scf.while ({initial}) : ({types}) -> ({types}) {{", None):
        goes_on = b.let(f"arith.cmpi slt, {counter}, {b.index(b.between(0, 2))} : index")
        b.line(f"scf.condition({goes_on}) {carried}, {counter} : {types}")
    with b.region("} do {"):
        b.line(f"^bb0({carried}: {start.type}, {counter}: index):")
        value = b.cast(body(b, b.keep(start, carried)), start.dims)
        following = b.let(f"arith.addi {counter}, {b.constant(1)} : index")
        b.line(f"scf.yield {value}, {following} : {types}")
    return b.keep(start, name)


def forall(b: Builder, out: Shaped, body: Body) -> Shaped:
    """Each iteration inserts one row. They may collide, or leave rows out."""
    if not out.shape or not out.shape[0]:
        return out
    name, row, shared = b.fresh(), b.fresh(), b.fresh()
    count = b.extent(b.pick(range(min(out.shape[0], 3), -1, -1)))
    sizes = commas([1, *(b.index(size) if dim is None else size for dim, size in zip(out.dims[1:], out.shape[1:]))])
    with b.region(f"{name} = scf.forall ({row}) in ({count}) shared_outs({shared} = {out}) -> {out.type} {{"):
        b.scalars.append(b.from_index(row))
        piece = b.tensor_type(out.shape[1:], out.dims[1:])
        part = f"[{commas([0 if b.chance(5) else row] + [0] * len(piece.shape))}] [{sizes}] [{commas([1] * len(out.shape))}]"
        if 0 in piece.dims:
            part = part.replace(", 0]", f", {b.constant(0)}]", 1)
        start = b.define(piece, f"tensor.extract_slice {shared}{part} : {out.type} to {piece.type}")
        value = b.cast(body(b, start), piece.dims)
        with b.region("scf.forall.in_parallel {"):
            b.line(f"tensor.parallel_insert_slice {value} into {shared}{part} : {piece.type} into {out.type}")
    return b.keep(out, name)


def call(b: Builder, value: Shaped | None = None) -> Shaped:
    """The callee hands its argument back, or fills it."""
    value = value or b.tensor()
    callee, type = f"@g{len(b.declarations)}", value.type
    filling = f"%r = linalg.fill ins(%x : {b.element}) outs(%t : {type}) -> {type}\n  return %r"
    body = b.pick((filling, "return %t"))
    b.declarations.append(
        f"func.func private {callee}(%t: {type}, %x: {b.element}) -> {type} {{\n  {body} : {type}\n}}"
    )
    return b.define(value, f"func.call {callee}({value}, {b.scalar()}) : ({type}, {b.element}) -> {type}")


def assertion(b: Builder) -> None:
    b.line(f'cf.assert {b.condition(not b.chance(3))}, "stop"')


def unknown(b: Builder) -> None:
    """An unregistered op, or a call to a function without a body."""
    value = b.memref() if b.chance(3) else b.tensor()
    signature = f"({value.type}) -> {b.element}"
    if b.chance(2):
        callee = f"@g{len(b.declarations)}"
        b.declarations.append(f"func.func private {callee}{signature}")
        b.scalars.append(b.let(f"func.call {callee}({value}) : {signature}"))
    else:
        b.scalars.append(b.let(f'"test.use"({value}) : {signature}'))


def unknown_tensor(b: Builder) -> None:
    shape = b.shape()
    result = b.tensor_type(shape, shape)
    b.define(result, f'"test.make"({b.scalar()}) : ({b.element}) -> {result.type}')
