"""All that must be asked of a module's tensor form, before any of it is rewritten."""

from sliceproof_spec import ir

from ...analysis.buffers import MATERIALIZE, TO_TENSOR
from ...analysis.calls import is_parameter
from ...oneshot import FunctionAnalysis, ModuleAnalysis, Relation, UnknownOp
from ...oneshot.models.arith import SelectOfElements
from ...oneshot.models.func import Call
from ...oneshot.places import static_shape
from . import layouts
from .buffer_types import BufferTypes
from .signatures import Signature, take_signature


class Plan:
    """Add each of its `functions`, in that order."""

    def __init__(self, analysis: ModuleAnalysis) -> None:
        self._analysis = analysis
        self.functions = {function: analysis.of(function) for function in analysis.functions if function.blocks}
        self.signatures: dict[ir.Op, Signature] = {
            function: take_signature(function) for function in analysis.functions if analysis.takes_buffers(function)
        }
        """Of the functions that take buffers, and of each call to one."""
        self.types: dict[ir.Op, BufferTypes] = {}
        self.maybe_negative: set[ir.Op] = set()
        """Ops that fill a new tensor which may be invalid, and so must not be written."""
        self.already_stored: set[ir.Op] = set()
        """Materializations into a memref whose source is that very view."""
        self.overlapping: set[ir.Op] = set()
        """Materializations into a memref whose source may lie elsewhere in it."""

    def add(self, function: ir.Op) -> None:
        result = self.functions[function]
        self._infer_types(function, result)
        for op in result.flow.models:
            self._inspect(op, result)

    def _infer_types(self, function: ir.Op, result: FunctionAnalysis) -> None:
        for op, model in result.flow.models.items():
            if isinstance(model, Call):
                self.signatures[op] = self.signatures[self._analysis.callee(op)]
        types = self.types[function] = BufferTypes(result, self.signatures)
        if function in self.signatures and not self._analysis.calls.is_recursive(function):
            returned = [use for use in result.flow.aliases if use.op.name == "func.return"]
            for number in {use.number for use in returned}:
                offers = [types.at(use) for use in returned if use.number == number]
                self.signatures[function].results[number] = types.merged(offers, function)

    def _inspect(self, op: ir.Op, result: FunctionAnalysis) -> None:
        validity, model = self._analysis.validity, result.flow.models[op]
        if op.name in ("tensor.generate", "tensor.splat") and not validity.is_readable(op.result, op):
            self.maybe_negative.add(op)
        elif op.name == MATERIALIZE and not op.results:
            self._inspect_store(op, result)
        elif isinstance(model, SelectOfElements) and static_shape(op.result) is None:
            raise ir.Unsupported(op.location, "arith.select of dynamic shapes, on a condition that may be undef")
        elif op.name == "vector.mask" and any(inner in result.flow.models for inner in op.body.ops):
            raise ir.Unsupported(op.location, "vector.mask around an op on tensors")
        types = self.types[result.flow.function]
        for use in (use for use in op.operand_uses if use in result.flow.aliases and not model.requires_valid(use)):
            is_read = isinstance(model, UnknownOp | SelectOfElements) or types.is_reallocated(use)
            if is_read and not validity.is_readable(use.value, op):
                raise ir.Unsupported(
                    op.location, f"{op.name} would have to read {use.value.name}, which may be invalid"
                )
        if isinstance(model, Call):
            self._inspect_call(op, result)

    def _inspect_call(self, call: ir.Op, result: FunctionAnalysis) -> None:
        for number, wanted in enumerate(self.signatures[call].arguments):
            if (use := ir.Use(call, number)) in result.flow.aliases:
                given = self.types[result.flow.function].at(use)
                if not (isinstance(wanted, ir.ShapedType) and layouts.always_casts(given, wanted)):
                    raise ir.Unsupported(call.location, f"func.call passes {given} where the callee takes {wanted}")

    def _inspect_store(self, store: ir.Op, result: FunctionAnalysis) -> None:
        source, destination = store.operands
        aliases, whole = result.alias_set(source), self._before_reshapes(source, result)
        relations = {relation for value in aliases for _, relation in result.flow.incoming[value]}
        local = [value.op for value in aliases if value.op and value.op.name == TO_TENSOR]
        for lender in local:
            if lender.operands[0] is destination and result.are_equivalent(whole, lender.result):
                self.already_stored.add(store)
                return
        # At worst, such a view is copied onto itself.
        harmless = [each for each in local if each.operands[0] is destination and relations <= {Relation.EQUIVALENT}]
        facts = self._analysis.facts
        from_calls = (value for value in aliases if is_parameter(value) or (value.op and facts.calls.callee(value.op)))
        lenders = {*local}.difference(harmless).union(*map(facts.loans.of, from_calls))
        if any(facts.buffers.may_touch(lender, store) for lender in lenders):
            self.overlapping.add(store)

    def _before_reshapes(self, source: ir.Value, result: FunctionAnalysis) -> ir.Value:
        """A value with the same cells in the same order. A store checks the shape, so that need not be known."""
        types = self.types[result.flow.function]
        while source.op and len(result.flow.incoming[source]) == 1 and source not in result.detached:
            ((use, relation),) = result.flow.incoming[source]
            if relation not in (Relation.EQUIVALENT, Relation.RESHAPED) or types.is_reallocated(use):
                break
            source = use.value
        return source
