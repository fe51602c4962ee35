"""Packs the scalar table into a few functions, each of which applies many ops to many rows of operands."""

import itertools
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sliceproof_ref.interpreter import Execution, execute
from sliceproof_spec import ir
from tests.conformance.exceptions import overflows_when_lowered, stand_in
from tests.properties.test_scalar_agreement import EDGES, UNARY_EDGES, Case, function_of

Row = tuple[Sequence[Any], Execution]


def rows_of(case: Case, most: int) -> list[Row]:
    """A seeded choice among the edge values on which the op has no UB and defines its results."""
    extra = UNARY_EDGES if len(case.operands) == 1 else {}
    edges = ([edge for edge in EDGES[type] + extra.get(type, []) if edge is not None] for type in case.operands)
    candidates, function = list(itertools.product(*edges)), function_of(case)
    random.Random(case.text).shuffle(candidates)

    def defined() -> Iterator[Row]:
        for operands in candidates:
            run = execute(function, operands)
            if not run.fault and all(result.array.defined for result in run.results):
                yield operands, run

    return list(itertools.islice((row for row in defined() if not overflows_when_lowered(case, row[0])), most))


@dataclass(frozen=True)
class Sheet:
    """Cases of one signature. Each operand and result is a memref with a line for each case, and a column for each row."""

    cases: dict[Case, list[Row]]

    @property
    def call(self) -> tuple[ir.Op, list[Any]]:
        first, width = next(iter(self.cases)), max(map(len, self.cases.values()))
        shape = [len(self.cases), width]
        ins, outs = (
            [f"memref<{shape[0]}x{width}x{type}>" for type in side] for side in (first.operands, first.results)
        )
        lines = []
        for line, case in enumerate(self.cases):
            at, names = f"[%line{line}, %row]", [f"%r{n}_{line}" for n in range(len(outs))]
            lines += [
                f"%line{line} = arith.constant {line} : index",
                *(f"%x{n}_{line} = memref.load %in{n}{at} : {type}" for n, type in enumerate(ins)),
                f"{', '.join(names)} = " + re.sub(r"%x\d", rf"\g<0>_{line}", stand_in(case)),
                *(f"memref.store {names[n]}, %out{n}{at} : {type}" for n, type in enumerate(outs)),
            ]
        parameters = ", ".join(f"%in{n}: {type}" for n, type in enumerate(ins))
        text = [
            f"func.func @f({parameters}) -> ({', '.join(outs)}) {{",
            *(f"%out{n} = memref.alloc() : {type}" for n, type in enumerate(outs)),
            *(f"%c{n} = arith.constant {n} : index" for n in {0, 1, width}),
            *(f"scf.for %row = %c0 to %c{width} step %c1 {{", *lines, "}"),
            f"return {', '.join(f'%out{n}' for n in range(len(outs)))} : {', '.join(outs)} }}",
        ]
        cells = [rows[column % len(rows)][0] for rows in self.cases.values() for column in range(width)]
        inputs = [{"shape": shape, "data": [operands[n] for operands in cells]} for n in range(len(ins))]
        return ir.parse("\n".join(text)).functions["@f"], inputs


def sheets(cases: Iterable[Case], most_rows: int) -> list[Sheet]:
    groups: defaultdict[object, dict[Case, list[Row]]] = defaultdict(dict)
    for text, operands, results in cases:
        case = Case(text, tuple(operands), tuple(results))
        if rows := rows_of(case, most_rows):
            groups[case.operands, case.results][case] = rows
    return [*map(Sheet, groups.values())]
