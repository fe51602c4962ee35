"""`--one-shot-bufferize`."""

from collections.abc import Iterator

from sliceproof_spec import ir

from ...oneshot import FunctionAnalysis, ModuleAnalysis, Options, Rules
from ..rewrite import Rewrite
from .constants import Constants
from .plan import Plan
from .rewriter import Rewriter


def one_shot_bufferize(
    module: ir.Module, options: Options | None = None, rules: Rules | None = None
) -> Iterator[Rewrite]:
    """Replace tensors by buffers, in one rewrite. If it raises, the module may be half rewritten."""
    analysis = ModuleAnalysis(module, options, rules)
    results = [analysis.of(function) for function in analysis.functions if function.blocks]
    for error in (error for result in results for error in result.errors):
        raise error
    if analysis.options.test_analysis_only:
        for result in results:
            _annotate(result)
        yield Rewrite(module.op, module.op.location, "mark which operands are in place")
        return
    plan, constants = Plan(analysis), Constants()
    for function in plan.functions:
        plan.add(function)
    for function in analysis.functions:
        if function.blocks:
            Rewriter(function, plan, constants).run()
        if signature := plan.signatures.get(function):
            ir.set_function_type(function, signature.arguments, signature.results)
    yield Rewrite(module.op, module.op.location, "replace tensors by buffers")


def _annotate(result: FunctionAnalysis) -> None:
    for op in dict.fromkeys(use.op for use in result.flow.aliases):
        uses = op.operand_uses
        words = (str(result.is_in_place(use)).lower() if use in result.flow.aliases else "none" for use in uses)
        ir.set_attribute(op, "__inplace_operands_attr__", "[" + ", ".join(f'"{word}"' for word in words) + "]")
