"""A program's MLIR."""

from tests.properties.loans.steps import INPUTS, PART

_FORMS = {
    "to_tensor": "{r} = bufferization.to_tensor {0} {flags} : {0.type} to {r.type}",
    "to_buffer": "{r} = bufferization.to_buffer {0} : {0.type} to {r.type}",
    "empty": "{r} = tensor.empty() : {r.type}",
    "extract_slice": "{r} = tensor.extract_slice {0}{part} : {0.type} to {r.type}",
    "select": "{r} = arith.select %b{at}, {0}, {1} : {r.type}",
    "extract": "{r} = tensor.extract {0}[%c{at}] : {0.type}",
    "insert": "{r} = tensor.insert {0} into {1}[%c{at}] : {r.type}",
    "fill": "{r} = linalg.fill ins({0} : i32) outs({1} : {r.type}) -> {r.type}",
    "transfer_write": "{r}v = vector.broadcast {0} : i32 to vector<2xi32>\n"
    "{r} = vector.transfer_write {r}v, {1}[%c{at}] : vector<2xi32>, {r.type}",
    "insert_slice": "{r} = tensor.insert_slice {0} into {1}{part} : {0.type} into {r.type}",
    "copy": "{r} = linalg.copy ins({0} : {0.type}) outs({1} : {r.type}) -> {r.type}",
    "materialize": "{r} = bufferization.materialize_in_destination {0} in {1} : ({0.type}, {r.type}) -> {r.type}",
    "unknown": '"test.use"({0}) : ({0.type}) -> ()',
    "subview": "{r} = memref.subview {0}{part} : {0.type} to {r.type}",
    "load": "{r} = memref.load {0}[%c{at}] : {0.type}",
    "store": "memref.store {0}, {1}[%c{at}] : {1.type}",
    "store_tensor": "bufferization.materialize_in_destination {0} in writable {1} : ({0.type}, {1.type}) -> ()",
    "for": "{r} = scf.for {r}i = %c0 to %c2 step %c1 iter_args({region.argument} = {0}) -> {r.type} {{\n{body}\n}}",
    "if": "{r} = scf.if %b{at} -> {r.type} {{\n{body}\n}} else {{\nscf.yield {0} : {r.type}\n}}",
}
_ARGUMENTS = [*(f"{value}: {value.type}" for value in INPUTS), "%b0: i1", "%b1: i1"]
FORMS_OF_INPUTS = [
    *(data if value.kind == "scalar" else {"shape": [value.size], "data": data} for value, data in INPUTS.items()),
    *(False, True),
]


def text_of(program):
    names, types = ", ".join(map(str, program.results)), ", ".join(value.type for value in program.results)
    lines = [
        f"func.func @f({', '.join(_ARGUMENTS)}) -> ({types}) {{",
        *(f"%c{number} = arith.constant {number} : index" for number in range(3)),
        *map(_line, program.steps),
        f"return {names} : {types}" if names else "return",
    ]
    return "\n".join([*lines, "}\n"])


def _line(step):
    body = ""
    if region := step.region:
        body = "\n".join([*map(_line, region.steps), f"scf.yield {region.yielded} : {region.yielded.type}"])
    part = f"[{step.at}] [{PART}] [{step.stride}]"
    return _FORMS[step.op].format(*step.operands, r=step.result, part=part, body=body, **step._asdict())
