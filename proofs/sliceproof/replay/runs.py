"""A concrete run, as JSON."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sliceproof_ref.interpreter import Array, Execution, Interference, Observed, to_json
from sliceproof_spec import ir

from .excerpts import form_beside

if TYPE_CHECKING:
    from .oracle import Call


def forms(arrays: Sequence[Array], values: Sequence[ir.Value]) -> list[Any]:
    return [to_json(array, value.type) for array, value in zip(arrays, values)]


def buffer_form(array: Array) -> Any:
    return to_json(array, ir.ShapedType("memref", array.data.shape, array.element))


def execution_to_json(
    function: ir.Op, execution: Execution, named_as: ir.Op | None = None, beside: Execution | None = None
) -> dict[str, Any]:
    """`named_as` is the source, for a target: it has the user's names, and says which buffers the caller sees.

    `beside` is the other run of a counterexample. With it, large values are cut to where the two differ.
    """
    if execution.fault:
        return {"ub": f"{execution.fault.op.location}: {execution.fault.reason}"}
    arguments, returned = (named_as or function).body.arguments, execution.end.operands

    def form(value: Observed, other: Observed | None, type: ir.Type) -> Any:
        return form_beside(value.array, other.array if other else None, type) if beside else to_json(value.array, type)

    others = dict(enumerate(beside.results)) if beside else {}
    return {
        "results": [form(value, others.get(n), returned[n].type) for n, value in enumerate(execution.results)],
        "buffers": {
            arguments[number].name: form(buffer, beside.buffers.get(number) if beside else None, arguments[number].type)
            for number, buffer in execution.buffers.items()
            if ir.is_memref(arguments[number].type)
        }
        | {name: buffer_form(buffer.array) for name, buffer in execution.globals.items()},
        "effects": [
            {"op": effect.name, "arguments": forms([each.array for each in effect.arguments], effect.op.operands)}
            for effect in execution.effects
        ],
        "stop": execution.stop and f"{execution.stop.location}: {_why_stopped(execution.stop)}",
    }


def _why_stopped(op: ir.Op) -> str:
    if op.name == "cf.assert":
        return str(op.attribute("msg"))
    return f"{'@' + op.attribute('callee') if op.name == 'func.call' else op.name} does not return"


def interference_to_json(interference: Mapping[int, Interference], source: Execution) -> list[dict[str, Any]]:
    """Entries of the `unknown` table that are about one turn among the effects."""
    return [
        {
            "op": effect.name,
            "turn": turn,
            "attributes": {},
            "arguments": forms([each.array for each in effect.arguments], effect.op.operands),
            "results": [],
            "buffers": [],
            "globals": {name: buffer_form(array) for name, array in interference[turn].globals.items()},
            "returns": interference[turn].returns,
        }
        for turn, effect in enumerate(source.effects)
        if turn in interference
    ]


def calls_to_json(calls: Sequence["Call"]) -> list[dict[str, Any]]:
    table = []
    for call in (call for call in calls if call.outputs):
        answers, count = list(call.outputs.values()), len(call.op.results)
        entry = {
            "op": call.name,
            "attributes": {} if call.op.name == "func.call" else call.op.attribute_texts,
            "arguments": forms(call.arguments, call.op.operands),
            "results": forms(answers[:count], call.op.results),
            "buffers": forms(answers[count:], list(ir.written_buffers(call.op).values())),
        }
        table += [] if entry in table else [entry]
    return table
