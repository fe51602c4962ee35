"""Regions of several blocks. Each block runs under the condition that it is reached, and each cycle is a loop."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from .. import ir
from ..model.loops import Conditional
from ..model.machine import Machine
from ..model.values import Scalar, Value, first_taken
from ..smt.bits import as_bit, is_set
from ..smt.logic import Bool, all_of, any_of, equal, negate, simplify
from . import shapes
from .registry import defines


class Jump(NamedTuple):
    when: Bool
    arguments: list[Value]


Jumps: TypeAlias = dict[ir.Block, list[Jump]]
"""By target. On any run that gets this far, exactly one is taken."""
End: TypeAlias = tuple[Bool, ir.Op]
"""A terminator that leaves the region, and when it is reached."""


@defines(*ir.BRANCHES)
def taken(m: Machine, op: ir.Op) -> list[Value]:
    """A bit for each successor."""
    conditions: list[Bool] = [True]
    if op.name == "cf.cond_br":
        conditions = [condition := m.condition(op.operands[0]), negate(condition)]
    elif op.name == "cf.switch":
        flag, type = m.defined(op.operands[0]), ir.element_type(op.operands[0].type)
        if type.kind == "opaque":
            raise ir.Unsupported(op.location, f"{op.name} on {type}")
        cases = [int(case) for case in op.attribute("case_values", ())]
        if len(set(cases)) < len(cases):
            raise ir.Unsupported(op.location, f"{op.name} that has a case twice")
        hits = [equal(flag, m.world.theory.constant(type, case)) for case in cases]
        conditions = [negate(any_of(*hits)), *hits]
    return [Scalar(as_bit(condition)) for condition in conditions]


def run_region(m: Machine, op: ir.Op, arguments: Sequence[Value] = ()) -> list[End]:
    """Run the op's first region until it is left. The operands of each end are then bound."""
    graph, outer = ir.FlowGraph.of(op.body), getattr(m, "op", op)
    _, ends = _walk(m, graph, graph.order, {op.body: [Jump(True, list(arguments))]})
    if not ends:
        raise ir.Unsupported(op.location, f"{op.name} has a region that never ends")
    m.op = outer
    return ends


def handed_over(m: Machine, ends: Sequence[End]) -> list[Value]:
    return first_taken([(when, list(map(m.get, end.operands))) for when, end in ends], ends[-1][1])


def _walk(m: Machine, graph: ir.FlowGraph, blocks: Sequence[ir.Block], jumps: Jumps) -> tuple[Jumps, list[End]]:
    """Follow the jumps through these blocks. Gives those that leave them, and the ends among them."""
    ends: list[End] = []
    for block in (block for block in blocks if block in jumps):
        arrivals = jumps.pop(block)
        reached = simplify(any_of(*(each.when for each in arrivals))) if jumps or ends else True
        arguments = first_taken(arrivals, block.terminator)
        with m.only_when(reached):
            if block in graph.loops:
                onward = _loop(m, graph, block, arguments)
            else:
                if (terminator := m.run_to_terminator(block, arguments)).name not in ir.BRANCHES:
                    ends.append((reached, terminator))
                    continue
                onward = _jumps(m, terminator)
        for target, more in onward.items():
            jumps.setdefault(target, []).extend(Jump(all_of(reached, each.when), each.arguments) for each in more)
    return jumps, ends


def _jumps(m: Machine, branch: ir.Op, among: Callable[[ir.Block], bool] | None = None) -> Jumps:
    """`among` accepts some targets, to one of which the branch is known to go."""
    m.op, edges = branch, ir.edges(branch)
    open = [number for number, edge in enumerate(edges) if not among or among(edge.target)]
    bits = [] if among and len(open) < 2 else taken(m, branch)
    jumps: Jumps = {}
    for number in open:
        if (when := _is_set(bits[number]) if bits else True) is not False:
            jumps.setdefault(edges[number].target, []).append(Jump(when, list(map(m.get, edges[number].operands))))
    return jumps


def _is_set(bit: Value) -> Bool:
    assert isinstance(bit, Scalar)
    return is_set(bit.term)


def _loop(m: Machine, graph: ir.FlowGraph, header: ir.Block, inits: Sequence[Value]) -> Jumps:
    """Run a natural loop, and give the jumps that leave it."""
    blocks = graph.loops[header]
    leaves_late = any(edge.target not in blocks for block in blocks[1:] for edge in ir.edges(block.terminator))
    return (_loop_with_any_exits if leaves_late else _loop_that_its_header_leaves)(m, graph, header, inits)


def _loop_that_its_header_leaves(m: Machine, graph: ir.FlowGraph, header: ir.Block, inits: Sequence[Value]) -> Jumps:
    """Its results are the header's values that outlive the header."""
    blocks, branch, own = graph.loops[header], header.terminator, ir.defined_in([header])
    live = list(dict.fromkeys([*(name for name in branch.operands if name in own), *ir.escaping([header])]))

    def test(carried: Sequence[Value]) -> tuple[Bool, list[Value]]:
        jumps = _jumps(m, m.run_to_terminator(header, carried))
        return _goes_on(jumps, blocks), list(map(m.get, live))

    def step(results: Sequence[Value]) -> list[Value]:
        _bind(m, live, results)
        jumps, _ = _walk(m, graph, blocks[1:], _jumps(m, branch, lambda target: target in blocks))
        return _arguments(jumps, header)

    may_end = any(edge.target not in blocks for edge in ir.edges(branch)) and branch.operands[0] in own
    _bind(m, live, _repeat(m, blocks, inits, test, step, may_end))
    return _jumps(m, branch, lambda target: target not in blocks)


def _loop_with_any_exits(m: Machine, graph: ir.FlowGraph, header: ir.Block, inits: Sequence[Value]) -> Jumps:
    """Its results are the next carried values, a bit and the arguments of each exit, and its values that outlive it."""
    blocks = graph.loops[header]
    targets = (edge.target for block in blocks for edge in ir.edges(block.terminator))
    exits, live = list(dict.fromkeys(target for target in targets if target not in blocks)), ir.escaping(blocks)

    def test(carried: Sequence[Value]) -> tuple[Bool, list[Value]]:
        _bind(m, live, [shapes.absent(name.type) for name in live])  # for the blocks that plainly do not run
        jumps, _ = _walk(m, graph, blocks[1:], _jumps(m, m.run_to_terminator(header, carried)))
        results = _arguments(jumps, header)
        for exit in exits:
            bit = as_bit(any_of(*(each.when for each in jumps.get(exit, ()))))
            results += [Scalar(bit), *_arguments(jumps, exit)]
        return _goes_on(jumps, blocks), [*results, *map(m.get, live)]

    count = len(header.arguments)
    rest = iter(_repeat(m, blocks, inits, test, lambda results: list(results[:count]), may_end=True)[count:])
    leaving = {exit: Jump(_is_set(next(rest)), [next(rest) for _ in exit.arguments]) for exit in exits}
    _bind(m, live, list(rest))
    return {exit: [jump] for exit, jump in leaving.items() if jump.when is not False}


def _repeat(
    m: Machine,
    blocks: Sequence[ir.Block],
    inits: Sequence[Value],
    test: Callable[[Sequence[Value]], tuple[Bool, list[Value]]],
    step: Callable[[Sequence[Value]], list[Value]],
    may_end: bool,
) -> list[Value]:
    ops = [inner for block in blocks for op in block.ops for inner in op.walk()]
    own = set(ir.defined_in([*blocks, *(block for op in ops for block in op.blocks)]))
    captured = list(dict.fromkeys(name for op in ops for name in op.operands if name not in own))
    m.op = blocks[0].terminator
    return m.repeat(Conditional(m.op, inits, blocks[0].arguments, ops, captured, test, step, may_end))


def _goes_on(jumps: Jumps, blocks: Sequence[ir.Block]) -> Bool:
    staying = [each.when for target, arrivals in jumps.items() if target in blocks for each in arrivals]
    return bool(staying) and (all(target in blocks for target in jumps) or simplify(any_of(*staying)))


def _arguments(jumps: Jumps, target: ir.Block) -> list[Value]:
    if target not in jumps:
        return [shapes.absent(argument.type) for argument in target.arguments]
    return list(first_taken(jumps[target], target.terminator))


def _bind(m: Machine, names: Sequence[ir.Value], values: Sequence[Value]) -> None:
    for name, value in zip(names, values, strict=True):
        m.bind(name, value)
