"""What cannot be compared with machine code from MLIR 22, and why."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sliceproof_spec import ir
from tests.properties.concrete import interpret
from tests.properties.test_scalar_agreement import Case

NO_LOWERING = {
    # No conversion for a CPU takes these two. `math.isnan` becomes this intrinsic with another mask.
    "math.isinf": '"llvm.intr.is.fpclass"(%x0) <{bit = 516 : i32}> : (T) -> i1',
    "math.isnormal": '"llvm.intr.is.fpclass"(%x0) <{bit = 264 : i32}> : (T) -> i1',
    # Its one expansion, in `--math-expand-ops`, swaps the bounds. This is the formula in its documentation.
    "math.clampf": "scf.execute_region -> T { %low = arith.minimumf %x0, %x2 : T %r = arith.maximumf %low, %x1 : T scf.yield %r : T }",
}
"""The ops that never run natively, each with what runs in its place on operands of type `T`."""
NO_CODE = {
    **{
        f"{dialect}.dma_{end}": "No conversion for a CPU takes it."
        for dialect in ("affine", "memref")
        for end in ("start", "wait")
    },
    **dict.fromkeys(("tensor.bitcast", "tensor.gather", "tensor.scatter"), "It is not bufferized."),
    "complex.bitcast": "No conversion takes it.",
    **dict.fromkeys(
        ("vector.vscale", "vector.scalable.extract", "vector.scalable.insert"),
        "x86 has no scalable vectors, and no pass fixes vscale.",
    ),
}
"""The ops that never run natively, and have nothing to run in their place."""
_LEAST, _MOST = -(2**63), 2**63 - 1


def stand_in(case: Case) -> str:
    return NO_LOWERING[case.name].replace("T", case.operands[0]) if case.name in NO_LOWERING else case.text


def is_lowered(case: Case) -> bool:
    """MLIR 22 has no `nneg`, and its lowering of `addui_extended` forgets to convert `index`."""
    return "nonNeg" not in case.text and (case.name, *case.operands[:1]) != ("arith.addui_extended", "index")


def overflows_when_lowered(case: Case, operands: Sequence[Any]) -> bool:
    """The lowering of `index.ceildivs` negates the dividend, and also divides its successor, which can trap."""
    return case.name == "index.ceildivs" and (
        (operands[0] == _LEAST and operands[1] > 0) or tuple(operands) == (_MOST, -1)
    )


def orders_zeros(case: Case, operands: Sequence[Any]) -> bool:
    """`--arith-expand` makes these a comparison and a select, which cannot tell -0 from +0."""
    extremes = ("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")
    return case.name in extremes and set(map(str, operands)) == {"0.0", "-0.0"}


def collapses_a_dynamic_unit(function: ir.Op, inputs: Sequence[Any]) -> bool:
    """`--expand-strided-metadata` gives a group the stride of its last dynamic dimension, even if that has size 1.

    The function must return on these inputs. A copy of it stops wherever this happens.
    """
    copy = function.module.clone().functions["@f"]
    collapses = [op for op in copy.module.op.walk() if op.name == "memref.collapse_shape"]
    for op in collapses:
        source = op.operands[0]
        for group in op.attribute("reassociation") if source.shaped_type.layout else ():
            *outer, last = [dim for dim in group if source.shaped_type.dims[dim] != 1] or group
            if outer and source.shaped_type.dims[last] is None:
                _assert_size_is_not_1(source, last, before=op)
    return bool(collapses and interpret(copy, inputs).stop)


def _assert_size_is_not_1(view: ir.Value, dim: int, before: ir.Op) -> None:
    build = partial(ir.build, before=before)
    position, one = (build("arith.constant", [], [ir.INDEX], {"value": f"{n} : index"}).result for n in (dim, 1))
    size = build("memref.dim", [view, position], [ir.INDEX]).result
    differs = build("index.cmp", [size, one], [ir.I1], {"pred": "#index<cmp_predicate ne>"}).result
    build("cf.assert", [differs], [], {"msg": '"a unit dimension"'})


def _loses_its_init(op: ir.Structured) -> bool:
    """The bufferizer takes an init that the payload does not read for overwritten, whatever its map leaves out."""
    for init, map, argument in list(zip(op.inputs + op.inits, op.maps, op.payload.arguments))[len(op.inputs) :]:
        loops = {result for result in map.results if isinstance(result, ir.AffineInput)}
        if ir.is_tensor(init.type) and not argument.uses and len(loops) < len(map.results):
            return True
    return False


def has_no_code(op: ir.Op) -> bool:
    """Whether this use of an op cannot be compiled, or is compiled wrongly. An unknown op or callee has no code."""
    if ir.depends_on_vscale(op):
        return True
    if op.name.endswith(".expand_shape"):  # lowering crashes on a group of two dynamic sizes
        dims = op.result.shaped_type.dims
        return any([dims[dim] for dim in group].count(None) > 1 for group in op.attribute("reassociation"))
    if op.name in ("vector.extract", "vector.insert"):  # LLVM takes a dynamic position only in the last dimension
        rank = len(op.operands[op.name == "vector.insert"].shaped_type.dims)
        return any(not isinstance(each, int) for each in ir.vector_position(op)[: rank - 1])
    if op.name in ("ub.poison", "tensor.cast"):  # the bufferizer has no poison tensor, and folds away a cast's rank
        return ir.is_unranked(op.result.type) if op.name == "tensor.cast" else ir.is_tensor(op.result.type)
    if op.name == "vector.contract":  # no lowering widens the factors
        return len({ir.element_type(operand.type) for operand in op.operands}) > 1
    if op.name == "vector.transfer_read":  # `--lower-vector-mask` declines a passthru
        return bool((masking := ir.Masking.of(op)) and masking.passthru)
    if op.name == "vector.gather" and ir.Masking.of(op):  # `--lower-vector-mask` loses the op's own mask
        return True
    if op.name in (
        "vector.gather",
        "vector.scatter",
    ):  # they need a last stride of 1, which a bufferized argument lacks
        return ir.is_tensor(op.operands[0].type)
    if op.name == "linalg.generic" and (structured := ir.Structured.of(op)):
        return _loses_its_init(structured)
    if op.name in ("memref.alloc", "memref.alloca"):  # only `--normalize-memrefs` removes such a layout
        return bool(ir.layout_map(op.result))
    if op.name == "memref.get_global":  # the lowering takes only the identity layout
        return bool(op.result.shaped_type.layout)
    if op.name == ir.UNREALIZED_CAST:  # in some runs, the lowering leaves a cast of a chain with several values
        return len(op.results) > 1
    if op.name == "linalg.softmax":  # it is decomposed only on tensors
        return not op.results
    if op.name == "linalg.pack":  # `lower_pack` takes only static tiles
        return not all(isinstance(tile, int) for tile in ir.Packing.of(op).tiles)
    if op.name == "bufferization.to_tensor":  # the bufferizer insists on `restrict`
        return not op.attribute("restrict")
    return not op.is_registered or op.name in NO_LOWERING | NO_CODE or (op.name == "func.func" and not op.blocks)
