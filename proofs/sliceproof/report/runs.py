"""A concrete run, as JSON and as text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from sliceproof_ref.interpreter import Array, Execution, to_json
from sliceproof_spec import ir

from .values import show_value

if TYPE_CHECKING:
    from ..checker.oracle import Call


def forms(arrays: Sequence[Array], values: Sequence[ir.Value]) -> list[Any]:
    return [to_json(array, value.type) for array, value in zip(arrays, values)]


def buffer_form(array: Array) -> Any:
    return to_json(array, ir.ShapedType("memref", array.data.shape, array.element))


def execution_to_json(function: ir.Op, execution: Execution, named_as: ir.Op | None = None) -> dict[str, Any]:
    """`named_as` is the source, for a target: it has the user's names, and says which buffers the caller sees."""
    if execution.fault:
        return {"ub": f"{execution.fault.op.location}: {execution.fault.reason}"}
    arguments = (named_as or function).body.arguments
    return {
        "results": forms([result.array for result in execution.results], function.body.terminator.operands),
        "buffers": {
            arguments[number].name: to_json(buffer.array, arguments[number].type)
            for number, buffer in execution.buffers.items()
            if ir.is_memref(arguments[number].type)
        }
        | {name: buffer_form(buffer.array) for name, buffer in execution.globals.items()},
        "effects": [
            {"op": effect.name, "arguments": forms([each.array for each in effect.arguments], effect.op.operands)}
            for effect in execution.effects
        ],
        "stop": execution.stop and f"{execution.stop.location}: {execution.stop.attribute('msg')}",
    }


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


def _show_all(values: Sequence[Any]) -> str:
    return ", ".join(map(show_value, values))


def show_call(call: dict[str, Any]) -> str:
    parts = [f"returns {_show_all(call['results'])}"] if call["results"] else []
    parts += [f"leaves {_show_all(call['buffers'])}"] if call["buffers"] else []
    return f"{call['op']}({_show_all(call['arguments'])}) {' and '.join(parts)}"


def show_execution(run: dict[str, Any]) -> Iterator[str]:
    if "ub" in run:
        yield f"has UB at {run['ub']}"
        return
    for effect in run["effects"]:
        if effect["op"] != "cf.assert":
            yield f"runs {effect['op']}({_show_all(effect['arguments'])})"
    yield f"stops at {run['stop']}" if run["stop"] else f"returns {_show_all(run['results']) or 'nothing'}"
    for name, contents in run["buffers"].items():
        yield f"leaves {name} = {show_value(contents)}"
