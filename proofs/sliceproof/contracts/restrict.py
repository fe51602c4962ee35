"""The claims that an elimination keeps `restrict` unique."""

from collections.abc import Collection, Iterator
from itertools import product

from sliceproof_ref.passes.elimination import GUARDS, Guard, eliminate_empty_tensors
from sliceproof_ref.subsets import SubsetInsertionOp, subset_op
from sliceproof_spec import ir
from sliceproof_spec.interfaces.subsets import keeps_restrict_unique
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.world import World
from sliceproof_spec.refinement import boundary
from sliceproof_spec.smt.logic import negate

from ..kernel.unrolling import Unrolling
from .claims import Claim
from .extractions import build
from .instances import shaped
from .probes import Instance, semantics_with_meanings

_EMPTIES = """func.func @f(%m: {memref}, %other: {memref}, %c: i1, %v: i32{arguments}) {{
  %e1 = tensor.empty({sizes}) : {tensor}
  %e2 = tensor.empty({sizes}) : {tensor}
  %t1 = linalg.fill ins(%v : i32) outs(%e1 : {tensor}) -> {tensor}
  %t2 = linalg.fill ins(%v : i32) outs(%e2 : {tensor}) -> {tensor}
"""
_ANCHOR = "bufferization.materialize_in_destination {} in restrict writable {} : ({{tensor}}, {{memref}}) -> ()\n"
_MEET_IN_IF = "%t = scf.if %c -> {tensor} {{ scf.yield %t1 : {tensor} }} else {{ scf.yield %t2 : {tensor} }}\n"
_SHAPES = (
    _MEET_IN_IF + _ANCHOR.format("%t", "%m"),
    "%t = arith.select %c, %t1, %t2 : {tensor}\n" + _ANCHOR.format("%t", "%m"),
    _ANCHOR.format("%t1", "%m") + _ANCHOR.format("%t2", "%other"),
)
TWO_EMPTIES_IN_IF = _SHAPES[0]
ANCHORS_IN_IF = "scf.if %c {{" + _ANCHOR.format("%t1", "%m") + "}} else {{" + _ANCHOR.format("%t2", "%other") + "}}\n"
"""Here the guards matter: only one anchor runs, but loans made in front of the `scf.if` would both run."""


def program(anchors: str, rank: int) -> ir.Module:
    sizes = [f"%n{dim}" for dim in range(rank)]
    text = (_EMPTIES + anchors + "return }}").format(
        tensor=shaped("tensor", "?" * rank),
        memref=shaped("memref", "?" * rank),
        sizes=", ".join(sizes),
        arguments="".join(f", {size}: index" for size in sizes),
    )
    return ir.parse(ir.Source(text, "<two empties>"))


def stays_unique(about: str, source: ir.Op, target: ir.Op) -> Claim:
    world = World(Theory())
    inputs = boundary.make_inputs(world, source, target)
    old, new = (boundary.run(Unrolling(world, semantics_with_meanings), f, inputs) for f in (source, target))
    unique = keeps_restrict_unique(new.trace)
    return Claim(about, [negate(old.trace.has_ub), *world.facts_about(unique, old.trace.has_ub)], unique)


def after_building(instance: Instance, model: SubsetInsertionOp) -> Iterator[Claim]:
    """Two extractions are built, as two empties may reach one anchor."""
    function = instance.function
    rewritten = function.module.clone_of(function)
    anchor = subset_op(dict(zip(function.walk(), rewritten.walk()))[model.op])
    assert isinstance(anchor, SubsetInsertionOp)
    first, second = build(anchor), build(anchor)
    if fault := first.fault or second.fault:
        yield fault
    elif first.value:
        about = f"{model.op.location}: two restrict ops share a cell"
        has_restrict = any(op.attribute("restrict") for op in rewritten.module.op.walk())
        yield stays_unique(about, function, rewritten) if has_restrict else Claim(about, [], True)


def eliminated(source: ir.Module, guards: Collection[Guard]) -> ir.Op | None:
    """The function after the reference pass, unless that changes nothing."""
    target = source.clone()
    return target.functions["@f"] if list(eliminate_empty_tensors(target, guards)) else None


def after_elimination() -> Iterator[Claim]:
    """Where the anchors always run, it holds without the guards too, when more is rewritten."""
    for rank, anchors in product(range(5), (*_SHAPES, ANCHORS_IN_IF)):
        source, choices = program(anchors, rank), (GUARDS, ()) if anchors in _SHAPES else (GUARDS,)
        targets = filter(None, (eliminated(source, guards) for guards in choices))
        for text, target in {str(target.module): target for target in targets}.items():
            yield stays_unique(f"two restrict ops share a cell in:\n{text}", source.functions["@f"], target)
