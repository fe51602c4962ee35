"""The graph that the branches of `cf` make of a region's blocks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .errors import Unsupported
from .graph import Block, Op, Value
from .symbols import closure

BRANCHES = ("cf.br", "cf.cond_br", "cf.switch")


class Edge(NamedTuple):
    target: Block
    operands: list[Value]


def edges(terminator: Op) -> list[Edge]:
    """A `cf.cond_br` has its true side first, and a `cf.switch` its default. Other terminators have none."""
    if terminator.name not in BRANCHES:
        return []
    operands = iter(terminator.operands[terminator.name != "cf.br" :])
    return [Edge(target, list(islice(operands, len(target.arguments)))) for target in terminator.successors]


def return_of(function: Op) -> Op:
    """The last `func.return`, which has the types of all. Without one, the entry block's terminator."""
    ends = (block.terminator for block in reversed(function.blocks))
    return next((end for end in ends if end.name == "func.return"), function.body.terminator)


@dataclass(frozen=True)
class FlowGraph:
    order: list[Block]
    """The blocks that the entry leads to. Only an edge to the header of a loop goes back."""
    loops: dict[Block, list[Block]]
    """The blocks of each natural loop by its header, in that order."""

    @classmethod
    def of(cls, entry: Block) -> "FlowGraph":
        """Raises `Unsupported` if a cycle has several entries."""
        order = _reverse_postorder(entry)
        position = {block: number for number, block in enumerate(order)}
        predecessors: defaultdict[Block, list[Block]] = defaultdict(list)
        for block in order:
            for edge in edges(block.terminator):
                predecessors[edge.target].append(block)

        def loop(header: Block) -> list[Block]:
            latches = [block for block in predecessors[header] if position[block] >= position[header]]
            blocks = closure(latches, lambda block: () if block is header else predecessors[block])
            if entry in blocks:
                raise Unsupported(header.terminator.location, "a cycle of blocks with several entries is not supported")
            return sorted(blocks, key=position.__getitem__)

        return cls(order, {header: blocks for header in order if (blocks := loop(header))})


def _reverse_postorder(entry: Block) -> list[Block]:
    finished, seen, path = [], {entry}, [(entry, edges(entry.terminator))]
    while path:
        _, left = path[-1]
        if not left:
            finished.append(path.pop()[0])
        elif (target := left.pop().target) not in seen:
            seen.add(target)
            path.append((target, edges(target.terminator)))
    return finished[::-1]


def defined_in(blocks: Sequence[Block]) -> list[Value]:
    """Their arguments and the results of their ops, without those of nested regions."""
    return [value for block in blocks for value in (*block.arguments, *(r for op in block.ops for r in op.results))]


def escaping(blocks: Sequence[Block]) -> list[Value]:
    """The values of these blocks that another block uses."""
    inside = {each for block in blocks for op in block.ops for each in op.walk()}
    return [value for value in defined_in(blocks) if not all(use.op in inside for use in value.uses)]
