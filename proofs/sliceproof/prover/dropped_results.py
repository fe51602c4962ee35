"""A bufferizer may drop a private function's result that is in one of its arguments. Callers then read it there."""

from collections.abc import Iterator
from itertools import combinations, islice

from sliceproof_spec import ir
from sliceproof_spec.refinement.boundary import may_become, may_return

_MOST_READINGS = 4
_CASTS = ("memref.cast", "tensor.cast")


def with_results_restored(source: ir.Op, target: ir.Op) -> Iterator[tuple[ir.Op, list[str]]]:
    """Copies of the target that return arguments where results are missing, each with what that assumes.

    Which were dropped, and for which arguments, is a guess. So only a proof means anything.
    """
    (parameters, results), (new_parameters, kept) = map(ir.function_type, (source, target))
    takes_the_same = len(parameters) == len(new_parameters) and all(map(may_become, parameters, new_parameters))
    is_recursive = any(ir.callee(op) is target for op in ir.reachable_ops(target))
    if len(kept) >= len(results) or not takes_the_same or is_recursive or "res_attrs" in target.attribute_names:
        return
    homes = {
        number: argument.number
        for number, value in enumerate(ir.return_of(source).operands)
        if (argument := _destination_argument(value)) and may_return(value.type, new_parameters[argument.number])
    }

    def leaves_the_kept(dropped: tuple[int, ...]) -> bool:
        return all(map(may_return, (type for number, type in enumerate(results) if number not in dropped), kept))

    for dropped in islice(filter(leaves_the_kept, combinations(homes, len(results) - len(kept))), _MOST_READINGS):
        assumptions = [f"callers find result {number} in argument {homes[number]}" for number in dropped]
        yield _returning(target, {number: homes[number] for number in dropped}), assumptions


def _destination_argument(value: ir.Value) -> ir.Value | None:
    """The argument that the value is likely to be an update of."""
    while op := value.op:
        if op.name == "scf.if":
            value = op.body.terminator.operands[value.number]
            continue
        tensors = [each for each in op.operands if ir.is_tensor(each.type) or op.name in _CASTS]
        later = sum(ir.is_tensor(each.type) for each in op.results[value.number + 1 :])
        if later >= len(tensors):
            return None
        value = tensors[-1 - later]
    is_argument = value.block.parent.name == "func.func" and value.block is value.block.parent.body
    return value if is_argument and isinstance(value.type, ir.ShapedType) else None


def _returning(target: ir.Op, arguments: dict[int, int]) -> ir.Op:
    """`arguments` has one for each result that is to be added, in ascending order."""
    copy = target.module.clone_of(target)
    parameters, results = map(list, ir.function_type(copy))
    for number, argument in arguments.items():
        results.insert(number, parameters[argument])
    ir.set_function_type(copy, parameters, results)
    for end in (block.terminator for block in copy.blocks if block.terminator.name == "func.return"):
        values = end.operands
        for number, argument in arguments.items():
            values.insert(number, copy.body.arguments[argument])
        ir.build("func.return", values, [], before=end)
        ir.erase(end)
    return copy
