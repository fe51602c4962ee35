"""Examples: a few ops between comments that give their inputs and state what becomes of them.

    // %x: tensor<2xi8> = [1, undef]
    %r = arith.addi %x, %x : tensor<2xi8>
    // %r = [2, undef]

An example may also state `// runs OP(…)`, `// stops` or `// UB`, and declare globals and one-line functions.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

import sliceproof
from sliceproof.kernel.certificate import Certificate
from sliceproof.kernel.encoding import Encoding
from sliceproof.kernel.solver import Budget
from sliceproof.report.values import show_execution, show_value
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import all_equal, equal

from .markup import OutOfStep

_INPUT = re.compile(r"// (%\w+): (.+?) = (.+)")
_OUTPUT = re.compile(r"// (%[\w#]+) = .+")
_LOCATION = re.compile(r"example:(\d+):\d+")
_DECLARATIONS = ("func.func", "memref.global")


@dataclass(frozen=True)
class Example:
    text: str
    """As it is shown, without its expectation."""
    expected: list[str]
    arguments: dict[str, str]
    """The type of each, by name."""
    inputs: list[Any]
    outputs: list[str]
    unknown: list[dict[str, Any]]
    where: str

    @classmethod
    def parse(cls, text: str, where: str, unknown: list[dict[str, Any]]) -> "Example":
        lines = text.strip().splitlines()
        end = max(number for number, line in enumerate(lines) if not line.startswith("//")) + 1
        given = [found for line in lines[:end] if (found := _INPUT.fullmatch(line))]
        return cls(
            text="\n".join(lines[:end]),
            expected=[line.removeprefix("// ") for line in lines[end:]],
            arguments={found[1]: found[2] for found in given},
            inputs=[_form(found[3]) for found in given],
            outputs=[found[1] for line in lines[end:] if (found := _OUTPUT.fullmatch(line))],
            unknown=unknown,
            where=where,
        )

    def run(self) -> tuple[list[str], dict[str, Any]]:
        """What the interpreter gives, in words and by name. Fails unless that is what the example states."""
        try:
            outcome = sliceproof.run(self.program(), self.inputs, function="example", unknown=self.unknown)
        except (ir.InputError, ir.Unsupported) as error:
            raise OutOfStep(f"{self.where}: the example does not run: {error}") from None
        values = dict(zip(self.outputs, outcome.get("results", ())))
        if "ub" in outcome:
            said = ["UB"]
        else:
            said = [line for line in show_execution(outcome) if line.startswith("runs ")]
            said += ["stops"] if outcome["stop"] else [f"{name} = {show_value(form)}" for name, form in values.items()]
        if said != self.expected or not said:
            raise OutOfStep(f"{self.where}: the example states {self.expected}, but gives {outcome.get('ub', said)}")
        if "ub" in outcome:
            said = [f"UB: {_LOCATION.sub(self._line_shown, outcome['ub'].partition(': ')[2])}"]
        return said, dict(zip(self.arguments, self.inputs)) | values

    def function(self) -> ir.Op:
        return ir.parse(self.program()).functions["@example"]

    def broken_constraint(self) -> str | None:
        """The first that the encoding can break with the example's shapes and integer arguments."""
        function, budget = self.function(), Budget(sliceproof.Options.timeout)
        encoding = Encoding(Pair(function, function), Certificate(exact=True, trips=4), budget)
        given = encoding.world.facts_about(encoding.source.trace.has_ub)
        for input, form in zip(encoding.inputs, self.inputs):
            tensor = input.contents.tensor
            if isinstance(form, dict):
                given.append(all_equal(tensor.shape, form["shape"]))
            else:
                given.append(equal(tensor.at(()).term, encoding.world.theory.constant(input.contents.element, form)))
        hazards = encoding.source.trace.hazards
        return next((each.constraint for each in hazards if budget.solve([*given, each.when]).possible), None)

    def program(self) -> ir.Source:
        draft = ir.parse(self._wrapped([])).functions["@example"].body
        types = {value.name: str(value.type) for op in draft.ops for value in op.results} | self.arguments
        if missing := set(self.outputs) - types.keys():
            raise OutOfStep(f"{self.where}: the example has no {', '.join(sorted(missing))}")
        return self._wrapped([(name, types[name]) for name in self.outputs])

    def _line_shown(self, location: re.Match[str]) -> str:
        line, shown = self.program().text.splitlines()[int(location[1]) - 1], self.text.splitlines()
        return f"line {shown.index(line) + 1}" if line in shown else "the end"

    def _wrapped(self, results: list[tuple[str, str]]) -> ir.Source:
        lines = self.text.splitlines()
        names, types = (", ".join(result[part] for result in results) for part in (0, 1))
        arguments = ", ".join(f"{name}: {type}" for name, type in self.arguments.items())
        program = [
            *(line for line in lines if line.startswith(_DECLARATIONS)),
            f"func.func @example({arguments}) -> ({types}) {{",
            *(line for line in lines if not line.startswith(_DECLARATIONS)),
            f"return {names} : {types} }}" if results else "return }",
        ]
        return ir.Source("\n".join(program), "example")


def _form(text: str) -> Any:
    """The JSON form of a scalar, or of nested lists."""
    array = np.array(json.loads(text.replace("undef", "null")), object)
    return {"shape": list(array.shape), "data": array.ravel().tolist()} if array.shape else array.item()
