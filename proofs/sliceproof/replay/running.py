"""Interprets a function on inputs in their JSON forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from sliceproof_ref.interpreter import Array, Interference, Oracle, execute, from_json
from sliceproof_ref.interpreter.registry import meaning_of
from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import unread_in

from ..extensions.loading import Extensions
from ..report.values import show_call
from .runs import execution_to_json, forms


def run_on_forms(
    function: ir.Op,
    extensions: Extensions,
    inputs: Sequence[Any],
    unknown: Sequence[Mapping[str, Any]],
    globals: Mapping[str, Any] | None = None,
    vscale: int = 1,
) -> dict[str, Any]:
    (chosen,) = extensions.applied_to(function)
    unread_in(chosen, filter(_is_supported, ir.reachable_ops(chosen)))
    if not isinstance(unknown, Sequence) or not all(isinstance(entry, Mapping) for entry in unknown):
        raise _bad_table('"unknown" must be a list of objects')
    oracle = _table_oracle([entry for entry in unknown if "turn" not in entry])
    turns = dict(_interference(chosen, entry) for entry in unknown if "turn" in entry)
    run = execute(chosen, inputs, globals=globals, oracle=oracle, interference=turns, vscale=vscale)
    return execution_to_json(chosen, run)


def _is_supported(op: ir.Op) -> bool:
    """By the interpreter. Asking the specification would load the solver."""
    return op.is_registered and (op.name in ir.TERMINATORS or meaning_of(op) is not None)


def _bad_table(cause: str) -> ir.InputError:
    return ir.InputError(ir.Location("<inputs>"), cause)


def _interference(function: ir.Op, entry: Mapping[str, Any]) -> tuple[int, Interference]:
    turn, forms, returns = entry["turn"], entry.get("globals", {}), entry.get("returns", True)
    if not (isinstance(turn, int) and isinstance(forms, Mapping) and isinstance(returns, bool)):
        raise _bad_table('in "unknown", "turn" is a number, "globals" an object, and "returns" true or false')
    arrays = {}
    for name, form in forms.items():
        declared = ir.Global.named(function, name.removeprefix("@"))
        if declared is None or declared.is_constant or declared.type is None:
            raise _bad_table(f"{name} is not a mutable memref.global")
        arrays[f"@{declared.name}"] = from_json(form, declared.type)
    return turn, Interference(arrays, returns)


def _table_oracle(table: Sequence[Mapping[str, Any]]) -> Oracle:
    def answer(op: ir.Op, name: str, arguments: list[Array]) -> list[Array]:
        outputs = [*op.results, *ir.written_buffers(op).values()]
        given = forms(arguments, op.operands)
        # A source and its bufferized target may give one op equal operands, which only the target's can overwrite.
        for entry in sorted(table, key=lambda entry: bool(entry.get("buffers")) != (len(outputs) > len(op.results))):
            attributes = entry.get("attributes")
            # Compared as text, so that -0.0 is not 0.0.
            same_arguments = repr(entry.get("arguments", given)) == repr(given)
            if entry.get("op") == name and same_arguments and (not attributes or attributes == op.attribute_texts):
                answers = [entry.get(key, []) for key in ("results", "buffers")]
                if not all(isinstance(part, list) for part in answers) or sum(map(len, answers)) != len(outputs):
                    raise ir.InputError(op.location, f"{name} needs {len(outputs)} results and buffers in all")
                return [from_json(form, value.type) for form, value in zip(answers[0] + answers[1], outputs)]
        if outputs:
            call = show_call({"op": name, "arguments": given, "results": [], "buffers": []}).strip()
            raise ir.InputError(op.location, f'{call} is unknown; say what it returns under "unknown" in the inputs')
        return []

    return answer
