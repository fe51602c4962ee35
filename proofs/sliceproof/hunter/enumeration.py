"""Every program of a small grammar, by number. Each size, offset, index, element and condition is an argument."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product

GRAMMAR = """\
program := tensor.empty(%n), then any ops; it returns each result that is not used, except an empty tensor
op      := tensor.empty(%n) | linalg.fill %v, T | tensor.insert %v into T[%i] | tensor.extract T[%i]
         | tensor.extract_slice T[%o] [%n] [1] | arith.select %c, T, a later T
         | bufferization.to_tensor %m restrict writable | memref.load %m[%i] | memref.store %v, %m[%i]
         | anchor | scf.if %c { anchor }, which counts as two ops
anchor  := tensor.insert_slice T into T[%o] [%n] [1] | bufferization.materialize_in_destination T in writable %m
T       := the argument %t, or any earlier tensor; all are tensor<?xi32>
%m is a memref<?xi32>. The first op on it that can have `restrict` has it, and no to_tensor follows that one.
Each %n, %o, %i, %v and %c is an argument of its own."""

_TENSOR, _MEMREF = "tensor<?xi32>", "memref<?xi32>"
_ARGUMENT_TYPES = {"n": "index", "o": "index", "i": "index", "v": "i32", "c": "i1"}


@dataclass(frozen=True)
class _State:
    ops_left: int
    tensors: int = 1
    is_restricted: bool = False


def count_programs(most_ops: int) -> int:
    return sum(_completions(_after_first_op(ops)) for ops in range(1, most_ops + 1))


def program_at(number: int) -> str:
    """Shorter programs come first, so the number does not depend on the bound."""
    ops = 1
    while number >= (count := _completions(_after_first_op(ops))):
        number, ops = number - count, ops + 1
    state, statements = _after_first_op(ops), [f"%t1 = tensor.empty(%n#) : {_TENSOR}"]
    while state.ops_left:
        for statement, after in _statements(state):
            if number < (count := _completions(after)):
                statements.append(statement)
                state = after
                break
            number -= count
    return _function(statements)


def _after_first_op(ops: int) -> _State:
    return _State(ops - 1, tensors=2)


@cache
def _completions(state: _State) -> int:
    return sum(_completions(after) for _, after in _statements(state)) if state.ops_left else 1


@cache
def _statements(state: _State) -> list[tuple[str, _State]]:
    return [(text, after) for text, after in _productions(state) if after.ops_left >= 0]


def _productions(state: _State) -> Iterator[tuple[str, _State]]:
    """`#` stands for the statement's position, which names its arguments."""
    tensors, new = ["%t", *(f"%t{number}" for number in range(1, state.tensors))], f"%t{state.tensors}"
    plain = replace(state, ops_left=state.ops_left - 1)
    defining, restricting = replace(plain, tensors=state.tensors + 1), replace(plain, is_restricted=True)
    yield f"{new} = tensor.empty(%n#) : {_TENSOR}", defining
    yield f"%x# = memref.load %m[%i#] : {_MEMREF}", plain
    yield f"memref.store %v#, %m[%i#] : {_MEMREF}", plain
    if not state.is_restricted:
        lend = f"{new} = bufferization.to_tensor %m restrict writable : {_MEMREF} to {_TENSOR}"
        yield lend, replace(defining, is_restricted=True)
    for first, second in combinations(tensors, 2):
        yield f"{new} = arith.select %c#, {first}, {second} : {_TENSOR}", defining
    for tensor in tensors:
        yield f"{new} = linalg.fill ins(%v# : i32) outs({tensor} : {_TENSOR}) -> {_TENSOR}", defining
        yield f"{new} = tensor.insert %v# into {tensor}[%i#] : {_TENSOR}", defining
        yield f"%x# = tensor.extract {tensor}[%i#] : {_TENSOR}", plain
        yield f"{new} = tensor.extract_slice {tensor}[%o#] [%n#] [1] : {_TENSOR} to {_TENSOR}", defining
        keywords = "writable" if state.is_restricted else "restrict writable"
        store = f"bufferization.materialize_in_destination {tensor} in {keywords} %m : ({_TENSOR}, {_MEMREF}) -> ()"
        yield store, restricting
        yield f"scf.if %c# {{\n    {store}\n  }}", replace(restricting, ops_left=state.ops_left - 2)
    for source, destination in product(tensors, repeat=2):
        insert = f"tensor.insert_slice {source} into {destination}[%o#] [%n#] [1] : {_TENSOR} into {_TENSOR}"
        yield f"{new} = {insert}", defining
        sides = f"%u# = {insert}\n    scf.yield %u# : {_TENSOR}\n  }} else {{\n    scf.yield {destination} : {_TENSOR}"
        yield f"{new} = scf.if %c# -> {_TENSOR} {{\n    {sides}\n  }}", replace(defining, ops_left=state.ops_left - 2)


def _function(statements: list[str]) -> str:
    body = "".join(f"  {statement.replace('#', str(position))}\n" for position, statement in enumerate(statements))
    scalars = {name: _ARGUMENT_TYPES[kind] for name, kind in re.findall(r"(%([noivc])\d+)", body)}
    parameters = [f"%t: {_TENSOR}", f"%m: {_MEMREF}", *(f"{name}: {type}" for name, type in scalars.items())]
    defined = re.findall(r"(%[tx]\d+) = (?!tensor\.empty)", body)
    results = [name for name in defined if len(re.findall(rf"{name}\b", body)) == 1]
    types = ", ".join(_TENSOR if name.startswith("%t") else "i32" for name in results)
    ending = f"return {', '.join(results)} : {types}" if results else "return"
    return f"func.func @f({', '.join(parameters)}) -> ({types}) {{\n{body}  {ending}\n}}\n"
