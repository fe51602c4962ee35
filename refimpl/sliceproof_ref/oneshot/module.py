"""The analysis of a module: each function on demand, after those that it calls."""

from sliceproof_spec import ir

from ..analysis import Facts
from ..analysis.buffers import TO_TENSOR
from ..analysis.calls import function_of
from ..analysis.definedness import are_defined
from .accesses import Program
from .checks import Rules
from .decisions import Decisions
from .flow import Flow
from .function import FunctionAnalysis
from .interface import BufferizableOp, Relation, bufferizable_op
from .models.arith import Select, SelectOfElements
from .models.func import Call, Summary
from .options import Options
from .validity import Validity


class ModuleAnalysis:
    """It changes no IR, and is stale once the module is edited."""

    def __init__(self, module: ir.Module, options: Options | None = None, rules: Rules | None = None) -> None:
        self.options = options or Options()
        self._rules = rules or Rules()
        self.facts = Facts(module)
        self.calls = self.facts.calls
        self.validity = Validity(self.facts)
        functions = [op for op in self.facts.ops if op.attribute("function_type")]
        self.functions = sorted(functions, key=lambda function: len(self.calls.called_from(function)))
        """Each comes after the functions that it calls, unless those are recursive."""
        self._analyses: dict[ir.Op, FunctionAnalysis] = {}
        self._summaries: dict[ir.Op, Summary] = {}

    def of(self, function: ir.Op) -> FunctionAnalysis:
        """The analysis of a function that has a body."""
        if function not in self._analyses:
            callees = self.calls.called_from(function) if self.options.bufferize_function_boundaries else set()
            for each in (*(other for other in self.functions if other in callees), function):
                if each not in self._analyses:
                    self._analyses[each] = self._analyze(each)
        return self._analyses[function]

    def takes_buffers(self, function: ir.Op) -> bool:
        """Whether the tensors of its signature become memrefs. Nobody can say whose buffer a declaration returns."""
        if not self.options.bufferize_function_boundaries or function.name != "func.func":
            return False
        return bool(function.blocks) or not any(map(ir.is_tensor, ir.function_type(function)[1]))

    def callee(self, call: ir.Op) -> ir.Op:
        callee = self.calls.callee(call) or ir.callee(call)
        assert callee
        return callee

    def _analyze(self, function: ir.Op) -> FunctionAnalysis:
        flow = Flow(function, self._model)
        program = Program(flow, self.facts.forms)
        read_only = [value for value in flow.values if not self._is_writable(flow, value)]
        decisions = Decisions(program, read_only, self.validity, self.options, self._rules)
        return FunctionAnalysis(program, decisions, self.validity, self.options)

    def _model(self, op: ir.Op) -> BufferizableOp:
        if op.name == "arith.select" and Select.applies_to(op) and not are_defined(op.operands[:1], self.calls):
            return SelectOfElements(op)
        if op.name != "func.call" or not self.takes_buffers(callee := self.callee(op)):
            return bufferizable_op(op)
        if callee not in self._summaries:
            is_known = callee.blocks and not self.calls.is_recursive(callee)
            self._summaries[callee] = self._analyses[callee].summarize() if is_known else _assumed_summary(op, callee)
        return Call(op, self._summaries[callee])

    def _is_writable(self, flow: Flow, value: ir.Value) -> bool:
        function = flow.function
        if value.op is None and len(value.block.parent.regions[0]) > 1 and value.block is not value.block.parent.body:
            return False  # it comes from a branch, which keeps its tensors
        if model := flow.owner_model(value):
            return model.is_writable(value) and not (model.op.name == TO_TENSOR and self._shares_its_buffer(model.op))
        if not self.takes_buffers(function) or not ir.is_writable_argument(value) or self.calls.is_recursive(function):
            return False
        # A caller that still needs its tensor must be able to pass a copy.
        calls = self.calls.calls_to(function)
        is_copyable = value.shaped_type.shape is not None or not calls
        return is_copyable and all(self.validity.is_readable(call.operands[value.number], call) for call in calls)

    def _shares_its_buffer(self, lender: ir.Op) -> bool:
        """Alias sets know nothing of two loans of one buffer, and an op might read one while it writes the other."""
        if self.facts.loans.may_linger(lender):
            return True
        others = (other for other in self.facts.loans.unrestricted if other is not lender)
        related = (other for other in others if self.calls.are_related(function_of(other), function_of(lender)))
        return any(self.facts.buffers.may_touch(other, lender) for other in related)


def _assumed_summary(call: ir.Op, function: ir.Op) -> Summary:
    """A declaration does what its attributes allow. A recursive function may return or keep its arguments."""
    arguments, results = (
        frozenset(number for number, type in enumerate(types) if ir.is_tensor(type))
        for types in ir.function_type(function)
    )
    nothing: frozenset[int] = frozenset()
    if not function.blocks:
        allowed = ir.accesses(call)
        read = frozenset(number for number in arguments if allowed[number].reads)
        written = frozenset(number for number in arguments if allowed[number].writes)
        return Summary(read, written, escaping=nothing, aliases={}, writable_results=nothing)
    aliases = {number: dict.fromkeys(sorted(results), Relation.UNKNOWN) for number in arguments}
    return Summary(arguments, written=nothing, escaping=arguments, aliases=aliases, writable_results=nothing)


def analyze(function: ir.Op, options: Options | None = None, rules: Rules | None = None) -> FunctionAnalysis:
    """Analyse one function as it is now, and those that it calls."""
    return ModuleAnalysis(function.module, options, rules).of(function)
