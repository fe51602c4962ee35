"""Descriptions, with numbers for all their terms, as MLIR."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import Bool, Int, static
from sliceproof_spec.validity.bufferization import Materialization, ToTensor
from sliceproof_spec.validity.slices import SliceKind, SliceOp
from sliceproof_spec.validity.types import DYNAMIC, Kind, Shaped
from sliceproof_spec.validity.uniqueness import BUFFER_SIZE, Claim, ClaimPair, Guard, Window

SLICE_OPS = {
    SliceKind.EXTRACT: "tensor.extract_slice",
    SliceKind.INSERT: "tensor.insert_slice",
    SliceKind.PARALLEL_INSERT: "tensor.parallel_insert_slice",
    SliceKind.SUBVIEW: "memref.subview",
}
_ELEMENTS = (ir.ScalarType("integer", "i32", 32), ir.ScalarType("float", "f32", 32))
_BUFFER = ir.ShapedType("memref", (BUFFER_SIZE,), _ELEMENTS[0])
_ANY_VIEW = ir.ShapedType("memref", (None,), _ELEMENTS[0], ir.Layout(None, (None,)))
_ANY_TENSOR = ir.ShapedType("tensor", (None,), _ELEMENTS[0])


def materialization(op: Materialization) -> str:
    source, dest = _type(op.source), _type(op.dest)
    name, result = ("%result = ", str(_type(op.result))) if op.has_result else ("", "()")
    line = (
        f"{name}bufferization.materialize_in_destination %source in{_keywords(op.restrict, op.writable)} %dest"
        f" : ({source}, {dest}) -> {result}"
    )
    return _function("@f", {"%source": source, "%dest": dest}, [line])


def to_tensor(op: ToTensor) -> str:
    buffer, keywords = _type(op.buffer), _keywords(op.restrict, op.writable)
    line = f"%result = bufferization.to_tensor %buffer{keywords} : {buffer} to {_type(op.result)}"
    return _function("@f", {"%buffer": buffer}, [line])


def slice_op(op: SliceOp) -> str:
    name, container, piece = SLICE_OPS[SliceKind(_number(op.kind))], _type(op.container), _type(op.piece)
    lists = (numbers[: _number(op.rank)] for numbers in (op.offsets, op.sizes, op.strides))
    slice = " ".join(f"[{', '.join('%n' if one == DYNAMIC else str(one) for one in numbers)}]" for numbers in lists)
    if op.kind == SliceKind.SUBVIEW:
        layout = ir.Layout(_static(op.piece_offset), tuple(map(_static, op.piece_strides[: _number(op.piece.rank)])))
        container = replace(container, kind="memref", annotation=str(op.container.space or ""))
        piece = replace(piece, kind="memref", layout=layout, annotation=str(op.piece.space or ""))
    if op.kind == SliceKind.PARALLEL_INSERT:
        insertion = f"{name} %piece into %shared{slice} : {piece} into {container}"
        loop = f"%result = scf.forall (%i) in (1) shared_outs(%shared = %container) -> {container}"
        body = _nested(loop, _nested("scf.forall.in_parallel", [insertion]))
    elif op.kind == SliceKind.INSERT:
        body = [f"%result = {name} %piece into %container{slice} : {piece} into {container}"]
    else:
        body = [f"%result = {name} %container{slice} : {container} to {piece}"]
    return _function("@f", {"%container": container, "%piece": piece, "%n": ir.INDEX}, body)


def claim_pair(pair: ClaimPair) -> str:
    views: list[str] = []
    (first, first_type), (second, second_type) = _view("%x", pair.first, views), _view("%y", pair.second, views)
    inputs: dict[str, ir.Type] = {"%source": _ANY_TENSOR, "%branch": ir.I1}
    parameters = {"%a": _BUFFER, "%b": _BUFFER, "%pick": ir.I1, **inputs}
    if not pair.called:
        earlier = _claim("%first", pair.first, first, first_type)
        later = _claim("%second", pair.second, second, second_type)
        return _function("@f", parameters, [*views, *earlier, *later])
    claims = _claim("%first", pair.first, "%p", first_type) + _claim("%second", pair.second, "%q", second_type)
    inputs = _used(inputs, claims)
    types = ", ".join(map(str, [first_type, second_type, *inputs.values()]))
    call = f"func.call @callee({', '.join([first, second, *inputs])}) : ({types}) -> ()"
    callee = _function("private @callee", {"%p": first_type, "%q": second_type, **inputs}, claims)
    return callee + _function("@f", parameters, [*views, call])


def _claim(result: str, claim: Claim, view: str, type: ir.ShapedType) -> list[str]:
    if claim.materializes:
        keywords = _keywords(claim.restrict, writable=True)
        line = f"bufferization.materialize_in_destination %source in{keywords} {view} : ({_ANY_TENSOR}, {type}) -> ()"
    else:
        keywords, tensor = _keywords(claim.restrict, writable=False), _ANY_TENSOR.with_shape(type.dims)
        line = f"{result} = bufferization.to_tensor {view}{keywords} : {type} to {tensor}"
    if claim.guard == Guard.NONE:
        return [line]
    return _nested("scf.if %branch" if claim.guard == Guard.THEN else "scf.if %branch {} else", [line])


def _view(name: str, claim: Claim, lines: list[str]) -> tuple[str, ir.ShapedType]:
    """The claim's operand and its type. Adds the ops that make it to the lines."""
    windows = {name: claim.window} | ({f"{name}_else": claim.alternative} if claim.selected else {})
    values, types = zip(*(_window(one, window, lines) for one, window in windows.items()))
    if claim.cast or len(set(types)) > 1:
        lines += (
            f"{one}_cast = memref.cast {value} : {type} to {_ANY_VIEW}"
            for one, value, type in zip(windows, values, types)
        )
        values, types = tuple(f"{one}_cast" for one in windows), (_ANY_VIEW,)
    if not claim.selected:
        return values[0], types[0]
    lines.append(f"{name}_picked = arith.select %pick, {', '.join(values)} : {types[0]}")
    return f"{name}_picked", types[0]


def _window(name: str, window: Window, lines: list[str]) -> tuple[str, ir.ShapedType]:
    buffer = ("%a", "%b")[_number(window.buffer)]
    if not window.sliced:
        return buffer, _BUFFER
    type = replace(
        _BUFFER, shape=static([window.size]), layout=ir.Layout(_number(window.offset), static([window.stride]))
    )
    slice = f"[{window.offset}] [{window.size}] [{window.stride}]"
    lines.append(f"{name} = memref.subview {buffer}{slice} : {_BUFFER} to {type}")
    return name, type


def _type(type: Shaped) -> ir.ShapedType:
    shape = tuple(map(_static, type.sizes[: _number(type.rank)])) if type.ranked else None
    tensor = ir.ShapedType("tensor", shape, _ELEMENTS[_number(type.element)])
    return (
        tensor if type.kind == Kind.TENSOR else replace(tensor, kind="memref" if type.kind == Kind.MEMREF else "vector")
    )


def _number(term: Int) -> int:
    return static([term])[0]


def _static(term: Int) -> int | None:
    return None if term == DYNAMIC else _number(term)


def _keywords(restrict: Bool, writable: Bool) -> str:
    return " restrict" * bool(restrict) + " writable" * bool(writable)


def _used(parameters: dict[str, ir.Type], body: Sequence[str]) -> dict[str, ir.Type]:
    names = set(re.findall(r"%\w+", " ".join(body)))
    return {name: type for name, type in parameters.items() if name in names}


def _function(name: str, parameters: dict[str, ir.Type], body: Sequence[str]) -> str:
    signature = ", ".join(f"{parameter}: {type}" for parameter, type in _used(parameters, body).items())
    return "\n".join(_nested(f"func.func {name}({signature})", [*body, "return"])) + "\n"


def _nested(heading: str, body: Sequence[str]) -> list[str]:
    return [f"{heading} {{", *(f"  {line}" for line in body), "}"]
