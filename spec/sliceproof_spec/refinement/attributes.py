"""Nothing is ignored: an attribute has a meaning, or is inert, or is unread, and then limits what can be proved."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from .. import ir

ARGUMENT = "argument"
"""Stands for the op's name where an attribute is on an argument or a result."""
_FLOAT_OPS = "arith.*f arith.*tofp math.*"
_SLICES = "tensor.*_slice memref.subview memref.reinterpret_cast"
_PACKING = "linalg.pack linalg.unpack"

MEANT = {
    "alignment": (
        "memref.*alloc memref.alloca memref.assume_alignment memref.global memref.load memref.store "
        "vector.*load vector.*store vector.gather vector.scatter"
    ),
    "arg_attrs res_attrs": "func.func func.call",
    "bufferization.access bufferization.writable llvm.noalias": ARGUMENT,
    "callee": "func.call",
    "case_operand_segments case_values": "cf.switch",
    "cases": "scf.index_switch",
    "condition": "affine.if",
    "constant initial_value type": "memref.global",
    "dim": "linalg.index tensor.concat",
    "dimension": "linalg.softmax",
    "dst_map src_map tag_map": "affine.dma_*",
    "fastmath roundingmode": _FLOAT_OPS,
    "fastmath": "complex.*",
    "fastmath kind": "vector.reduction",
    "fmr": "linalg.winograd_*",
    "function_type sliceproof.*": "func.func",
    "gather_dims scatter_dims unique": "tensor.gather tensor.scatter",
    "in_bounds permutation_map": "vector.transfer_*",
    "inclusive reduction_dim": "vector.scan",
    "indexing_maps iterator_types": "vector.contract",
    "inner_dims_pos outer_dims_perm static_inner_tiles": _PACKING,
    "isExact": "arith.div?i arith.shr?i",
    "kind": "memref.atomic_rmw vector.contract vector.multi_reduction vector.outerproduct vector.scan",
    "lowerBoundMap step upperBoundMap": "affine.for",
    "lowerBoundsGroups lowerBoundsMap reductions steps upperBoundsGroups upperBoundsMap": "affine.parallel",
    "map": "affine.*",
    "mask": "vector.shuffle",
    "mask_dim_sizes": "vector.constant_mask",
    "name": "memref.get_global",
    "nonNeg": "arith.extui arith.index_castui arith.uitofp",
    "offsets sizes strides": "vector.*_strided_slice",
    "operandSegmentSizes": "*",
    "overflowFlags": "arith.addi arith.subi arith.muli arith.shli arith.trunci",
    "permutation": "memref.transpose vector.transpose",
    "pos": "vector.scalable.*",
    "pred predicate": "arith.cmp? index.cmp",
    "punctuation stringLiteral": "vector.print",
    "read_only restrict writable": "bufferization.*",
    "reassociation static_output_shape": "*.collapse_shape *.expand_shape",
    "reduction_dims": "vector.multi_reduction",
    "sliceproof.in_some_dimension": "cf.assert",
    "sliceproof.single": ARGUMENT,
    "staticLowerBound staticUpperBound staticStep": "scf.forall",
    "static_basis": "affine.*linearize_index",
    "static_high static_low": "tensor.pad",
    "static_offsets static_sizes static_strides": _SLICES,
    "static_position": "vector.extract vector.insert",
    "sym_name sym_visibility": "*.module func.func memref.global",
    "unsignedCmp": "scf.for",
    "value": "*.constant ub.poison",
    # MLIR has turned these into the maps and the payload, which are what is read.
    "cast dilations dimensions indexing_maps iterator_types kind permutation strides": "linalg.*",
    "linalg.memoized_indexing_maps": "linalg.*",
}
"""The attributes that the specification reads, each with the ops on which it does."""


class Inert(NamedTuple):
    names: str
    ops: str
    why: str


INERT = (
    Inert("doc msg", "linalg.generic cf.assert", "Text for people."),
    Inert("no_inline nofold nontemporal", "*", "A hint to optimize less, or to bypass the cache."),
    Inert("isDataCache isWrite localityHint", "*.prefetch", "Which cache to fill, and for what."),
    Inert("branch_weights", "cf.cond_br", "How likely each side is."),
    Inert("mapping", "scf.forall scf.parallel", "Where threads run. They may run in any order anyway."),
    Inert("memory_space", "bufferization.alloc_tensor", "A proof assumes that memory spaces are alike."),
    Inert("inlining_policy tied_operands", "func.func func.call", "IREE's hints on inlining and on reusing buffers."),
    Inert("llvm.emit_c_interface", "func.func", "On a function with a body, it adds a wrapper."),
    Inert(
        "bufferization.buffer_layout bufferization.manual_deallocation lowering_config translation_info",
        "*",
        "It directs a later pass, whose own output can be checked.",
    ),
    Inert(
        "transform.* __test_pipelining_* __internal_linalg_transform__ unrolled_iteration",
        "*",
        "It marks an op for a script or a test.",
    ),
    Inert(" ".join(sorted(ir.ANALYSIS_MARKERS)), "*", "An analysis has noted its findings."),
)
"""The attributes that cannot change what a program does."""

_LIBRARY_CALL = "library_call"
"""It says that a library does what the payload does. So a target may drop it."""
_FORWARDING = (
    *("affine.for", "affine.if", "affine.yield", "func.call", "func.return", *ir.BRANCHES),
    *("scf.condition", "scf.for", "scf.if", "scf.while", "scf.yield"),
)
_INDEX_WIDTH = re.compile(r"\bindex\s*[=,]\s*(\d+)")


@cache
def is_read(op: str, attribute: str) -> bool:
    """Whether it has a meaning, or is inert."""

    def is_among(name: str, patterns: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in patterns.split())

    return any(is_among(attribute, names) and is_among(op, ops) for names, ops, *_ in (*MEANT.items(), *INERT))


class Unread(NamedTuple):
    op: ir.Op
    place: str
    """The op's name, with the symbol and the argument if there are any."""
    name: str
    value: str

    @property
    def is_marker(self) -> bool:
        """Whether it is neither a dialect's nor its op's own. MLIR lets any pass drop one, or add one."""
        on_op = self.place == self.op.name and "." not in self.name and self.name != _LIBRARY_CALL
        return on_op and self.op.module.is_discardable(self.name)


def unread_on(op: ir.Op, label: str | None = None) -> Iterator[Unread]:
    """Those of the op, of its arguments and of its results."""
    is_definition = op.name == "func.func" and bool(op.blocks)
    if not op.is_registered:  # it holds the function
        yield from (
            Unread(op, label or op.name, *each)
            for each in op.foreign_properties.items()
            if not is_read(op.name, each[0])
        )
    for name in op.attribute_names:
        if not is_read(op.name, name) or (name == "llvm.emit_c_interface" and not is_definition):
            yield Unread(op, label or op.name, name, op.attribute_texts[name])
        elif name in ("arg_attrs", "res_attrs"):
            for number, attributes in enumerate(ir.argument_attribute_texts(op, name)):
                place = f"{'argument' if name == 'arg_attrs' else 'result'} {number} of {label or op.name}"
                may_alias = (
                    is_definition and name == "arg_attrs" and isinstance(op.body.arguments[number].type, ir.ShapedType)
                )
                unread = (
                    key for key in attributes if not is_read(ARGUMENT, key) or (key == "llvm.noalias" and not may_alias)
                )
                yield from (Unread(op, place, key, attributes[key]) for key in unread)


def unread_around(op: ir.Op) -> list[tuple[str, str]]:
    """The name and value of those of the modules around it."""
    return [(each.name, each.value) for module in list(ir.ancestors(op))[1:] for each in unread_on(module)]


def markers_in(*symbols: ir.Op) -> list[str]:
    """Their names, in these and in the functions that they call."""
    ops = (op for symbol in symbols for op in ir.reachable_ops(symbol) if op.is_registered)
    return sorted({each.name for op in ops for each in unread_on(op) if each.is_marker})


def has_unknown_meaning(op: ir.Op) -> bool:
    """Whether an unknown op may be something other than an effect. An attribute can make a call pure, for one."""
    callee = ir.callee(op)
    names = (name for each in (op, callee) if each for name in each.attribute_names if not is_read(each.name, name))
    return not op.is_registered or bool(callee and any(names))


def unread_in(function: ir.Op, supported: Iterable[ir.Op]) -> list[Unread]:
    """What the function, the symbols that it uses, its modules and its supported ops have, and we do not read.

    MLIR lets an attribute with a dialect's prefix add a promise to an op, but not change its meaning. Any other may be
    the op's own, from another version of MLIR, so it is `Unsupported` unless it is known for a marker. So is any use of
    a sparse tensor's elements.
    """
    ops = list(supported)
    found = list(unread_on(function, "the function"))
    for op in ops:
        used = ir.Global.of(op).op if op.name == "memref.get_global" else ir.callee(op)
        found += unread_on(used, f"@{used.attribute('sym_name')}") if used else ()
        for each in unread_on(op):
            if "." not in each.name and each.name != _LIBRARY_CALL and not each.is_marker:
                raise ir.Unsupported(op.location, f"{op.name} has the attribute {each.name}, which is not supported")
            found.append(each)
        found += _encodings(op)
    for module in list(ir.ancestors(function))[1:]:
        found += unread_on(module, "the module")
    for layout in (each for each in found if each.name.startswith("dlti.") or each.value.startswith("#dlti")):
        _require_index_of_64_bits(layout, ops)
    return found


def _encodings(op: ir.Op) -> Iterator[Unread]:
    for type in (value.type for value in (*op.operands, *op.results)):
        if isinstance(type, ir.ShapedType) and type.kind == "tensor" and type.annotation and op.name not in _FORWARDING:
            if ir.is_sparse(type):
                raise ir.Unsupported(op.location, f"{op.name} on a sparse tensor is not supported")
            yield Unread(op, "a tensor", "encoding", type.annotation)


def _require_index_of_64_bits(layout: Unread, ops: list[ir.Op]) -> None:
    """Unless no op could tell."""
    for width in (int(digits) for digits in _INDEX_WIDTH.findall(layout.value) if digits != "64"):
        for op in ops:
            computes = op.name.partition(".")[0] in ("affine", "arith", "index", "math") or op.name in _COUNTING
            seen = (
                *op.operands,
                *op.results,
                *(op.body.arguments if op.name in ("affine.for", "affine.parallel") else ()),
            )
            values = [value for value in seen if ir.element_type(value.type) == ir.INDEX]
            number = ir.constant_integer(values[0]) if values and not op.operands else None
            if computes and values and (number is None or not 0 <= number < 2 ** (width - 1)):
                raise ir.Unsupported(
                    op.location, f"the data layout gives index {width} bits, and only 64 are supported"
                )


_COUNTING = (
    *("scf.for", "scf.forall", "scf.parallel", "scf.index_switch"),
    *("vector.contract", "vector.multi_reduction", "vector.outerproduct", "vector.reduction", "vector.scan"),
)


def assumptions_about(source: list[Unread], target: list[Unread]) -> list[str]:
    """The target must have what the source has unread, but for markers. We then take it to change nothing."""
    kept = {each.name for each in target}
    markers = [each for each in (*source, *target) if each.is_marker]
    source, target = ([each for each in side if not each.is_marker] for side in (source, target))
    source = [each for each in source if each.name != _LIBRARY_CALL or each.name in kept]
    counts = [Counter(each[1:] for each in dict.fromkeys(side)) for side in (source, target)]
    for side, unread, (ours, theirs) in (("target", target, reversed(counts)), ("source", source, counts)):
        for each in unread:
            if ours[each[1:]] > theirs[each[1:]] and (each.name != "encoding" or not theirs[each[1:]]):
                what = f"the {side} has {each.name} on {each.place}, which is not supported"
                remedy = "; --ops can say what a call means" if each.place.startswith("@") else ""
                raise ir.Unsupported(each.op.location, f"{what}, and the other program does not have it alike{remedy}")
    names = dict.fromkeys(f"the {each.name}" if each.name == "encoding" else each.name for each in source + markers)
    return [f"{name} does not change what the programs do" for name in names]
