"""Every short program over a small vocabulary, and longer ones from seeds over a wider one."""

from itertools import count, product
from random import Random
from typing import NamedTuple

from tests.properties.loans.steps import BUFFER, PART, SCALARS, TENSOR, WHOLE, Program, Region, Step, Value, walk


class Vocabulary(NamedTuple):
    ops: list[str]
    indices: list[int]
    parts: list[tuple[int, int]]
    """Offsets and strides."""
    flags: list[str]


_LENDING = ("to_tensor", "to_buffer")
SMALL = Vocabulary(
    [*_LENDING, "extract_slice", "insert", "fill", "insert_slice", "materialize", "load", "store", "store_tensor"],
    indices=[0],
    parts=[(1, -1)],
    flags=["restrict writable", ""],
)
WIDE = Vocabulary(
    [*SMALL.ops, "empty", "select", "extract", "transfer_write", "copy", "unknown", "subview"],
    indices=[0, 1],
    parts=[(0, 1), (1, 1), (1, -1), (2, -1)],
    flags=[*["restrict writable"] * 4, "restrict", "writable", ""],
)


def instances(op, scope, number, vocabulary):
    """Each way to apply the op to values in scope. A step may also use an argument that no other step does."""

    def of(kind, size=None):
        return [value for value in scope if value.kind == kind and size in (None, value.size)]

    def new(kind, size=1, layout=""):
        return Value(f"%r{number}", kind, size, layout)

    def alike(first, second):
        return [(a, b) for a, b in product(of(first), of(second)) if a.size == b.size]

    scalars, indices, parts = [SCALARS[number % len(SCALARS)], *of("scalar")], vocabulary.indices, vocabulary.parts
    match op:
        case "to_tensor":
            return [Step(op, (m,), new("tensor", m.size), flags=f) for m, f in product(of("memref"), vocabulary.flags)]
        case "to_buffer":
            return [Step(op, (t,), new("memref", t.size)) for t in of("tensor")]
        case "empty":
            return [Step(op, (), new("tensor", size)) for size in (WHOLE, PART)]
        case "extract_slice":
            return [Step(op, (t,), new("tensor", PART), *part) for t, part in product(of("tensor", WHOLE), parts)]
        case "subview":
            views = [(new("memref", PART, f", strided<[{step}], offset: {at}>"), at, step) for at, step in parts]
            return [Step(op, (m,), *view) for m, view in product(of("memref", WHOLE), views)]
        case "select":
            pairs = alike("tensor", "tensor")
            return [Step(op, pair, new("tensor", pair[0].size), at) for pair, at in product(pairs, (0, 1))]
        case "extract" | "load":
            containers = of("tensor" if op == "extract" else "memref")
            return [Step(op, (container,), new("scalar"), at) for container, at in product(containers, indices)]
        case "insert" | "transfer_write":
            return [Step(op, (x, t), new("tensor", t.size), at) for x, t, at in product(scalars, of("tensor"), indices)]
        case "fill":
            return [Step(op, (x, t), new("tensor", t.size)) for x, t in product(scalars, of("tensor"))]
        case "insert_slice":
            pairs = product(of("tensor", PART), of("tensor", WHOLE))
            return [Step(op, pair, new("tensor", WHOLE), *part) for pair, part in product(pairs, parts)]
        case "copy" | "materialize":
            return [Step(op, pair, new("tensor", pair[0].size)) for pair in alike("tensor", "tensor")]
        case "unknown":
            return [Step(op, (t,)) for t in of("tensor")]
        case "store":
            return [Step(op, (x, m), None, at) for x, m, at in product(scalars, of("memref"), indices)]
        case "store_tensor":
            return [Step(op, pair) for pair in alike("tensor", "memref")]
    raise ValueError(op)


def _scope(steps, outer=(BUFFER, TENSOR)):
    return [*outer, *(step.result for step in steps if step.result)]


def _returnable(steps):
    return [value for value in _scope(steps) if value.kind != "memref"]


def all_programs(most_ops, steps=()):
    """Those that lend a buffer. Each returns all its tensors and scalars."""
    if any(step.op in _LENDING for step in steps):
        yield Program(steps, tuple(_returnable(steps)))
    if len(steps) < most_ops:
        for op in SMALL.ops:
            for step in instances(op, _scope(steps), len(steps), SMALL):
                yield from all_programs(most_ops, (*steps, step))


def seeded_program(seed):
    random, numbers, restricted = Random(seed), count(), set()

    def recent(options):
        return options[max(random.randrange(len(options)) for _ in range(2))]

    def region_step(op, scope):
        start, number = recent([value for value in scope if value.kind == "tensor"]), next(numbers)
        argument = start._replace(name=f"%a{number}") if op == "for" else start
        steps = block([*scope, argument], random.randint(1, 3), WIDE.ops)
        yielded = recent([value for value in _scope(steps, [*scope, argument]) if value.type == start.type])
        result = start._replace(name=f"%r{number}")
        return Step(op, (start,), result, random.randint(0, 1), region=Region(argument, steps, yielded))

    def block(outer, length, ops):
        steps = ()
        while len(list(walk(steps))) < length:
            op, scope = random.choice([*ops, *["to_tensor"] * (2 if restricted else 16)]), _scope(steps, outer)
            if op in ("for", "if"):
                steps += (region_step(op, scope),)
            elif options := instances(op, scope, next(numbers), WIDE):
                step = recent(options)
                if "restrict" in step.flags:  # a second one on a buffer is UB
                    step = step._replace(flags="") if step.operands[0] in restricted else step
                    restricted.add(step.operands[0])
                steps += (step,)
        return steps

    steps = block([TENSOR, BUFFER], random.randint(4, 7), [*WIDE.ops, "for", "for", "if"])
    # A destination that is returned has a second user, so `to_buffer` could never have it to itself.
    destinations = {step.operands[-1] for step in walk(steps) if step.op in ("insert", "fill", "insert_slice", "copy")}
    return Program(steps, tuple(v for v in _returnable(steps) if v not in destinations or random.random() < 0.7))
