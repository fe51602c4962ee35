"""Runs one instance symbolically, and then each of its subset ops again on whatever contents a contract asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Generic, TypeVar

from sliceproof_ref.subsets import SubsetExtractionOp, SubsetInsertionOp, SubsetOp, subset_op
from sliceproof_spec import ir
from sliceproof_spec.interfaces.access import Access, Contents, Extraction, Insertion, Part, undefined
from sliceproof_spec.model.embeddings import WHOLE, Strided
from sliceproof_spec.model.machine import Machine, Results, Semantics
from sliceproof_spec.model.memory import Memory
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Buffer, Elements, Loan, Memref, Place, Scalar, Tensor, Value
from sliceproof_spec.model.world import World
from sliceproof_spec.ops import semantics_of
from sliceproof_spec.refinement.boundary import make_inputs
from sliceproof_spec.smt.logic import Bool, Index, Int, Shape, all_of, as_int, identical, implies, negate, nonnegative

from ..kernel.unrolling import Unrolling
from .claims import Claim
from .hints import undoes_stride

A = TypeVar("A", bound=Access, covariant=True)


def semantics_with_meanings(op: ir.Op) -> Semantics:
    """A defined op stays in place, since its model is asked about it."""
    return _run_definition if _definitions(op.module).by_name.get(op.name) else semantics_of(op)


@lru_cache(maxsize=1)
def _definitions(module: ir.Module) -> ir.Definitions:
    has_any = any(op.attribute(ir.DEFINES) for op in module.op.body.ops)
    return ir.Definitions([module] if has_any else [])


def _run_definition(m: Machine, op: ir.Op) -> Results:
    return m.run_block(_definitions(op.module).definition_of(op).body, [m.get(operand) for operand in op.operands])


@dataclass(frozen=True, eq=False)
class Probe(Generic[A]):
    access: A
    runs: Bool
    """The op has no UB, and what it gives is valid."""
    runs_on_undef: Bool
    """The same when all its elements are `undef`. Unless this follows, they are more than moved."""


@dataclass(frozen=True, eq=False)
class _StridedInsertion(Insertion):
    """Leaves the solver a hint for each link that it is asked about."""

    slice: Strided = field(kw_only=True)
    hints: list[Bool] = field(kw_only=True)

    def links(self, lane: Index, cell: Index) -> Bool:
        dims = (dim for dim, size in enumerate(self.slice.sizes) if not identical(size, 1))
        for dim, steps in zip(dims, (steps for steps in lane if not isinstance(steps, int))):
            self.hints.append(undoes_stride(cell[dim] - self.slice.offsets[dim], steps, self.slice.strides[dim]))
        return super().links(lane, cell)


class Instance:
    """A function, on any arguments that are defined. The containers and pieces that it probes need not be."""

    def __init__(self, function: ir.Op) -> None:
        self.function = function
        self.models = [model for op in function.walk() if (model := subset_op(op))]
        self._world = World(Theory())
        self._machine = m = Unrolling(self._world, semantics_with_meanings)
        self.probe, self.extraction = cache(self._probe), cache(self._extraction)
        self._hints: list[Bool] = []
        for model in self.models:
            _host(model.op)
        arguments: list[Value] = []
        for argument, input in zip(function.body.arguments, make_inputs(self._world, function, function)):
            element, shape = input.contents.element, input.contents.tensor.shape
            tensor = self._world.arbitrary("argument", element, shape, defined=True).tensor
            arguments.append(input.view or (tensor if isinstance(argument.type, ir.ShapedType) else tensor.at(())))
        m.run_block(function.body, arguments)
        _require_supported(m, gaps_only=True)
        # One subset op's constraints must not narrow what is proved of another.
        self._context = [negate(hazard.when) for hazard in m.trace.hazards if not subset_op(hazard.op)]
        # Of the world's facts only these are kept: the bounds of `index` are not needed, and slow the solver.
        made = (result for op in function.body.ops if not subset_op(op) for result in op.results)
        values = map(m.get, (*function.body.arguments, *made))
        self._context += [implies(v.valid, nonnegative(v.shape)) for v in values if not isinstance(v, Scalar)]

    def claim(self, about: str, holds: Bool, given: Sequence[Probe[Access]], *premises: Bool) -> Claim:
        """That the constraint holds wherever the given ops have no UB."""
        shown: dict[str, Int | Shape] = {}
        for argument in self.function.body.arguments:
            value = self._machine.get(argument)
            if argument.type == ir.INDEX and isinstance(value, Scalar):
                shown[argument.name] = as_int(value.term)
            elif not isinstance(value, Scalar):
                shown[f"the shape of {argument.name}"] = value.shape
        known = [*premises, *(probe.runs for probe in given), *self._context, *self._hints]
        self._hints.clear()
        return Claim(about, known, all_of(holds, *(probe.runs_on_undef for probe in given)), shown)

    def shape(self, name: ir.Value) -> Shape:
        value = self._machine.get(name)
        return () if isinstance(value, Scalar) else value.shape

    def strided(self, slice: ir.Slice, container: ir.Value) -> Strided | None:
        """`None` if the slice's rank is not the container's."""
        shape, lists = self.shape(container), (slice.offsets, slice.sizes, slice.strides)
        offsets, sizes, strides = map(self._machine.indices, lists)
        fits = all(len(extents) == len(shape) for extents in lists)
        return Strided(shape, offsets, sizes, strides, tuple(range(len(shape)))) if fits else None

    def _probe(self, model: SubsetOp) -> Probe[Access]:
        if isinstance(model, SubsetExtractionOp):
            return self.extraction((model.op,), model.tensor_container, model.result)
        assert isinstance(model, SubsetInsertionOp)
        return self._insertion(model)

    def _extraction(self, ops: tuple[ir.Op, ...], container: ir.Value, result: ir.Value) -> Probe[Extraction]:
        """What these ops, or none, make of the container."""

        def run(contents: Contents) -> tuple[Tensor, Bool]:
            return self._run(ops, {container: self._holding(container, contents, lent=True)}, result)

        whole = self._part(container)
        piece, runs = run(whole.anything())
        part = Part(self._world, ir.element_type(result.type), piece.shape)
        return Probe(Extraction(whole, part, lambda contents: run(contents)[0]), runs, run(undefined)[1])

    def _insertion(self, model: SubsetInsertionOp) -> Probe[Insertion]:
        host, source = _host(model.op), model.source_operand.value
        container, updated = model.tensor_container, model.updated_destination
        if host is not model.op:
            loop = ir.Forall.of(host)
            container, updated = loop.outputs[0], host.result
            if loop.shared != [model.tensor_container] or source not in ir.captures(host):
                raise ir.Unsupported(host.location, "the forall must insert a value from outside into its one output")
        if source is container:
            raise ir.Unsupported(host.location, "the source and the destination must be different values")

        def run(piece: Contents, before: Contents) -> tuple[Tensor, Bool]:
            given = {source: self._holding(source, piece), container: self._holding(container, before)}
            return self._run([host], given, updated or container)

        whole, part = self._part(container), self._part(source)
        slice = model.accessed_hyperrectangular_slice()
        strided = self.strided(slice, container) if slice else None
        access = Insertion(whole, part, lambda *both: run(*both)[0])
        if strided:
            access = _StridedInsertion(whole, part, access.apply, strided.injective, slice=strided, hints=self._hints)
        return Probe(access, run(part.anything(), whole.anything())[1], run(undefined, undefined)[1])

    def _part(self, name: ir.Value) -> Part:
        return Part(self._world, ir.element_type(name.type), self.shape(name))

    def _holding(self, name: ir.Value, contents: Contents, lent: bool = False) -> Value:
        """The value with other contents, in a buffer of its own if it is a memref or `lent`."""
        value = self._machine.get(name)
        if isinstance(value, Scalar):
            return contents(())
        buffer = Buffer("probe", value.shape, Elements(contents))
        if isinstance(value, Memref):
            return replace(value, places=(Place(True, buffer, WHOLE),))
        places = (Place(True, buffer, WHOLE, Loan(writable=False)),) if lent else ()
        return replace(value, elements=buffer.initial, places=places)

    def _run(self, ops: Sequence[ir.Op], given: Mapping[ir.Value, Value], result: ir.Value) -> tuple[Tensor, Bool]:
        made = {value for op in ops for value in op.results}
        used = {result, *(value for op in ops for value in (*op.operands, *ir.captures(op)))} - made
        m = self._machine.fork({name: self._machine.get(name) for name in used} | dict(given), Memory())
        for op in ops:
            m.run_op(op)
        _require_supported(m)
        seen = m.observe(result)
        return replace(seen.tensor, places=seen.places), negate(m.trace.has_ub)


def _host(op: ir.Op) -> ir.Op:
    """The op of the function's body that gives a subset op its meaning: itself, or the forall around it."""
    parent = op.block.parent
    if parent.name == "func.func":
        return op
    if parent.name == "scf.forall.in_parallel" and len(op.block.ops) == 1:
        host = parent.block.parent
        loop = ir.Forall.of(host)
        if host.block.parent.name == "func.func" and (loop.lower, loop.upper, loop.steps) == ((0,), (1,), (1,)):
            return host
    raise ir.Unsupported(op.location, f"{op.name} must be in the function's body, or alone in a forall of one thread")


def _require_supported(m: Machine, gaps_only: bool = False) -> None:
    for gap in m.trace.gaps:
        raise ir.Unsupported(gap.op.location, f"{gap.op.name} is not supported for all inputs: {gap.reason}")
    for op in () if gaps_only else (*(e.op for e in m.trace.effects), *(each[1] for each in m.trace.unsupported)):
        raise ir.Unsupported(op.location, f"{op.name} has no known meaning; give it one with {ir.DEFINES}")
