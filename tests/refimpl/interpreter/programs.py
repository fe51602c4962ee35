"""Build small functions, run them, and show the outcome as plain lists in which `None` is undef."""

import re
from typing import Any

import numpy as np

from sliceproof_ref.interpreter import Array, Execution, Observed, execute, to_json
from sliceproof_spec import ir

_CONSTANTS = "".join(f"%c{number} = arith.constant {number} : index\n" for number in range(5))


def function(parameters: str, body: str, others: str = "") -> ir.Op:
    """`@f`, with `%c0` to `%c4` in scope. Its result types are those of the `return` that ends the body, if any."""
    returned = re.search(r"\breturn [^:]*:(.*)\Z", body.rpartition("^")[2].strip())
    types, ending = (returned[1], "") if returned else ("", "return")
    return ir.parse(
        f"func.func @f({parameters}) -> ({types}) {{\n{_CONSTANTS}{body}\n{ending}\n}}\n{others}"
    ).functions["@f"]


def nested(observed: Observed) -> Any:
    array = observed.array
    flat = [to_json(Array(array.element, *pair), array.element) for pair in zip(array.data.flat, array.defined.flat)]
    return np.array(flat, object).reshape(array.data.shape).tolist()


def summary(execution: Execution) -> Any:
    """The reason for a fault, or else the results followed by the buffers."""
    if execution.fault:
        return execution.fault.reason
    return [nested(observed) for observed in (*execution.results, *execution.buffers.values())]


def run(parameters: str, body: str, *inputs: Any) -> Any:
    return summary(execute(function(parameters, body), inputs))
