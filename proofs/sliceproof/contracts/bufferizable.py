"""Asks each model of One-Shot Analysis about its instances, and proves the answers from the op's meaning."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib import resources

from sliceproof_ref.oneshot import MODELS, Relation, UnknownOp, bufferizable_op
from sliceproof_ref.oneshot.interface import dialect_pattern
from sliceproof_spec import ir
from sliceproof_spec.interfaces import bufferizable as contracts
from sliceproof_spec.interfaces.monotonicity import Step
from sliceproof_spec.model.embeddings import WHOLE
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import UNDEF, Buffer, Elements, Loan, Place, Tensor
from sliceproof_spec.smt.logic import Bool, all_equal, all_of, fresh_index, implies, negate

from ..results import Result
from . import monotonicity
from .claims import Claim, Trial

_FILE = "bufferizable.mlir"
_WITHOUT_MEANING = {"linalg.softmax"}  # the specification has nothing to prove its claims from
_RELATIONS = {
    Relation.EQUIVALENT: ("bufferizable.equivalent", contracts.is_equivalent),
    Relation.RESHAPED: ("bufferizable.reshaped", contracts.is_reshaped),
}


def op_names() -> list[str]:
    return sorted(MODELS.keys() - _WITHOUT_MEANING)


@cache
def instances() -> dict[str, list[ir.Op]]:
    """By the name under which a model is registered. A terminator is an instance within the op around it."""
    own = ir.Source(resources.files(__package__).joinpath(_FILE).read_text("utf-8"), _FILE)
    groups = (*monotonicity.instances().values(), *monotonicity.instances_in(own).values())
    hosts = list(dict.fromkeys(host for group in groups for host in group))
    found: dict[str, list[ir.Op]] = {}
    for op in (*(inner for host in hosts for inner in host.walk()), hosts[0].block.terminator):
        is_inside = _host(op) is not op
        has_tensors = any(ir.is_tensor(value.type) for value in (*op.operands, *op.results))
        is_terminator = op is op.block.terminator or op.block.parent.name == "scf.forall.in_parallel"
        if (is_terminator or not is_inside) and (has_tensors or not op.operands):
            found.setdefault(op.name if op.name in MODELS else dialect_pattern(op), []).append(op)
    return found


def prove_model(name: str, trial: Trial) -> Result:
    ops = [op for op in instances().get(name, []) if not isinstance(bufferizable_op(op), UnknownOp)]
    if not ops:
        raise ir.InputError(ir.Location(_FILE), f"{name} implements the interface, but has no instance to prove it on")
    return monotonicity.prove_on(ops, lambda op, gaps: _Instance(op, gaps).claims(), trial)


def _host(op: ir.Op) -> ir.Op:
    return next(outer for outer in ir.ancestors(op) if outer.block.parent.name == "func.func")


class _Instance:
    def __init__(self, op: ir.Op, gaps: monotonicity.Gaps) -> None:
        self._op, self._host, self._gaps = op, _host(op), gaps
        self._model = bufferizable_op(op)
        operands = (ir.Use(op, number) for number, value in enumerate(op.operands) if ir.is_tensor(value.type))
        self._uses = [use for use in operands if use.value.block is self._host.block]
        """Those whose value can be chosen, as it comes from outside the host."""
        self._state = monotonicity.State(self._host, Theory())

    def claims(self) -> Iterator[Claim]:
        for use in self._uses:
            if sum(_host(other.op) is self._host for other in use.value.uses) > 1:
                raise ir.Unsupported(self._op.location, f"an instance must use {use.value.name} only once")
            yield from self._about_contents(use)
            yield from self._about_buffer(use)
        if not self._op.blocks and not self._uses:
            for result in (each for each in self._op.results if not self._model.defines(each)):
                step = self._run()
                holds = contracts.is_undefined(self._result(step, result))
                yield self._claim("bufferizable.undefined", f"{result.name} has contents", holds, step)

    def _about_contents(self, use: ir.Use) -> Iterator[Claim]:
        model, name = self._model, use.value.name
        if not model.reads(use):
            handed_on = [] if model.writes(use) else [alias.value for alias in model.aliases(use)]
            kept = [result.number for result in self._host.results if result not in handed_on]
            steps = self._run(), self._run(use, lambda old: replace(old, elements=Elements(lambda _: UNDEF)))
            usual, on_undef = (replace(step, values=[step.values[number] for number in kept]) for step in steps)
            holds = contracts.is_unread(usual, on_undef)
            yield self._claim("bufferizable.unread", f"the op reads {name}", holds, usual)
        if model.requires_valid(use) and self._op is self._host:
            holds = contracts.needs_valid(self._run(use, lambda old: replace(old, valid=False)))
            yield self._claim("bufferizable.needs_valid", f"the op has no UB on an invalid {name}", holds)
        for write in self._uses:
            if model.writes(write) and model.is_elementwise(use, write):
                yield self._elementwise(use, write)

    def _elementwise(self, read: ir.Use, write: ir.Use) -> Claim:
        hole = fresh_index(len(read.value.shaped_type.dims))

        def with_hole(old: Tensor) -> Tensor:
            return replace(old, elements=Elements(lambda index: old.at(index).only_if(negate(all_equal(index, hole)))))

        steps, (alias,) = (self._run(), self._run(read, with_hole)), self._model.aliases(write)
        usual, holed = (self._result(step, alias.value) for step in steps)
        holds = len(hole) == len(usual.shape) and contracts.is_elementwise(usual, holed, hole)
        return self._claim("bufferizable.elementwise", f"{read.value.name} is read at another index", holds, *steps)

    def _about_buffer(self, use: ir.Use) -> Iterator[Claim]:
        model, name, operand = self._model, use.value.name, self._state.values[use.value]
        assert isinstance(operand, Tensor)
        buffer = Buffer("operand", operand.shape, operand.elements)
        step = self._run(use, lambda old: replace(old, places=(Place(True, buffer, WHOLE, Loan(writable=True)),)))
        relations = {alias.value: alias.relation for alias in model.aliases(use)}
        # The ops of a region answer for what they do to a block argument.
        enters_region = any(alias.op is None for alias in relations)
        if not model.writes(use) and not enters_region:
            holds = contracts.is_unwritten(step, buffer)
            yield self._claim("bufferizable.unwritten", f"the op writes {name}", holds, step)
        if model.writes_all(use):
            holds = contracts.is_wholly_written(step, buffer)
            yield self._claim("bufferizable.writes_all", f"the op leaves a cell of {name} alone", holds, step)
        for value in (each for each in self._host.results if ir.is_tensor(each.type)):
            result = self._result(step, value)
            lives_there = contracts.lives_in(result, buffer)
            if value not in relations and not enters_region:
                holds = implies(result.valid, negate(lives_there))
                yield self._claim("bufferizable.aliases", f"the result may live in {name}", holds, step)
            elif model.writes(use) or (self._op is self._host and not enters_region):
                rivals = (alias.value for other in self._uses if other != use for alias in model.aliases(other))
                holds = value in rivals or implies(result.valid, lives_there)
                yield self._claim("bufferizable.aliases", f"the result does not live in {name}", holds, step)
            if relations.get(value) in _RELATIONS:
                label, contract = _RELATIONS[relations[value]]
                holds = implies(result.valid, contract(result, buffer))
                yield self._claim(label, f"the result lies otherwise in {name}", holds, step)

    def _run(self, use: ir.Use | None = None, change: Callable[[Tensor], Tensor] = lambda old: old) -> Step:
        """Run the host, with one operand changed."""
        usual = self._state.values
        if use and isinstance(old := usual[use.value], Tensor):
            self._state.values = usual | {use.value: change(old)}
        step = self._state.run()
        self._state.values = usual
        return step

    def _result(self, step: Step, value: ir.Value) -> Tensor:
        result = step.values[value.number]
        assert isinstance(result, Tensor)
        return result

    def _claim(self, label: str, fault: str, holds: Bool, *steps: Step) -> Claim:
        """That the constraint holds wherever these runs have no UB."""
        premises = [self._state.is_reached, *(negate(step.trace.has_ub) for step in steps)]
        premises += self._state.world.facts_about(holds, *premises)
        self._gaps += [(gap, all_of(gap.when, *premises)) for step in steps for gap in step.trace.gaps]
        encoded = (negate(step.trace.is_cut_short) for step in steps)
        return Claim(f"{self._op.location}: {fault} [{label}]", [*premises, *encoded], holds)
