"""Compares two modules, function by function."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.refinement.assumptions import is_supported
from sliceproof_spec.refinement.attributes import unread_around
from sliceproof_spec.refinement.boundary import signature_mismatch
from sliceproof_spec.refinement.statement import Pair

from ..batch import giving
from ..cache.memory import remembered
from ..options import Options
from ..results import Result, Verdict
from ..workers.jobs import Secure, Subject, Task
from .certificates import Entry, NoCertificate, certificate_for
from .decision import decide
from .dropped_results import with_results_restored
from .listings import listed
from .surroundings import unchecked


def comparisons(
    source: ir.Module, target: ir.Module, options: Options, certificates: Sequence[Entry] | None = None
) -> Iterator[Task[Result]]:
    """With `certificates`, only the kernel runs."""
    targets = target.functions
    for path, function in (_judged(source, targets) or source.functions).items():
        work = partial(compare_function, path, function, targets.get(path), options, certificates)
        yield Task(_subject(path, function), work)
    if change := unchecked(source, target):
        yield giving(change)


def _judged(source: ir.Module, targets: Mapping[str, ir.Op]) -> dict[str, ir.Op]:
    """A pass may delete a private function, or fit it to its callers. Those are checked, with it inlined."""
    functions = source.functions
    if not any(map(ir.is_private, functions.values())):
        return functions
    calls = {function: list(filter(None, map(ir.callee, function.walk()))) for function in functions.values()}
    called = {callee for caller, callees in calls.items() for callee in callees if callee is not caller}
    named = _named_other_than_by_calls(source)
    named |= {each.attribute("sym_name") for each in called if "llvm.emit_c_interface" in each.attribute_texts}
    roots = {
        function
        for path, function in functions.items()
        if not ir.is_private(function)
        or (path in targets and (function not in called or function.attribute("sym_name") in named))
    }
    inlined = {op for root in roots for op in ir.reachable_ops(root)}
    return {
        path: function
        for path, function in functions.items()
        if function in roots or (path in targets and function not in inlined)
    }


def _named_other_than_by_calls(module: ir.Module) -> set[str]:
    """Or by a call that is in no function of ours, such as one in an `llvm.func`."""
    in_functions = {op for function in module.functions.values() for op in function.walk()}
    others = (op for op in module.op.walk() if not (is_supported(op) and op in in_functions))
    return {name for op in others for text in op.attribute_texts.values() for name in ir.symbol_names(text)}


def compare_function(
    path: str,
    source: ir.Op,
    target: ir.Op | None,
    options: Options,
    certificates: Sequence[Entry] | None = None,
    secure: Secure[Result] = lambda _: None,
) -> Result:
    start = time.perf_counter()
    if target is None and path.endswith(ir.TOP_LEVEL):  # the pass has deleted every such op
        (target,) = ir.parse(f'func.func @"{ir.TOP_LEVEL}"() {{ return }}').functions.values()
    if target is None:
        result = Result(verdict=Verdict.ERROR, reason=f"the target has no function {path}")
    elif (old := ir.definition(source)) == (new := ir.definition(target)) and _in_like_modules(source, target):
        result = Result(verdict=Verdict.UNCHANGED, reason="the target is the source")
    elif mismatch := signature_mismatch(source, target):
        result = Result(verdict=Verdict.UNSUPPORTED if ir.is_private(source) else Verdict.ERROR, reason=mismatch)
        if ir.is_private(source) and not _has_new_weights(old.texts, new.texts):
            result = _proved_with_results_restored(path, source, target, options, certificates) or result
    elif _has_new_weights(old.texts, new.texts):
        reason = "the target has a dense_resource without its bytes, which may not be the source's"
        result = Result(verdict=Verdict.UNSUPPORTED, reason=f"{target.location}: {reason}")
    else:
        pair = Pair(source, target)
        result = _decided(path, pair, options, certificates, lambda early: secure(about(early, path, source)))
    return listed(replace(about(result, path, source), seconds=time.perf_counter() - start), source, target, options)


def _in_like_modules(source: ir.Op, target: ir.Op) -> bool:
    return unread_around(source) == unread_around(target)


def _has_new_weights(olds: Sequence[str], news: Sequence[str]) -> bool:
    return bool(ir.unknown_weights("\n".join(news)) - ir.unknown_weights("\n".join(olds)))


def _proved_with_results_restored(
    path: str, source: ir.Op, target: ir.Op, options: Options, certificates: Sequence[Entry] | None
) -> Result | None:
    for restored, assumptions in with_results_restored(source, target):
        result = _decided(path, Pair(source, restored), options, certificates, lambda _: None)
        if result.verdict is Verdict.PROVED:
            return replace(result, assumptions=[*result.assumptions, *assumptions])
    return None


def _decided(
    path: str, pair: Pair, options: Options, certificates: Sequence[Entry] | None, secure: Secure[Result]
) -> Result:
    if certificates is None:
        return remembered(pair.source, pair.target, options, partial(decide, pair, options, None), secure)
    try:
        certificate = certificate_for(certificates, path, pair.source)
    except NoCertificate as error:
        return Result(verdict=Verdict.UNKNOWN, reason=str(error))
    return decide(pair, options, certificate, secure)


def about(result: Result, path: str, function: ir.Op) -> Result:
    return replace(result, file=function.module.source.name, function=path, line=function.location.line)


def task_about(path: str, function: ir.Op, run: Callable[[], Result]) -> Task[Result]:
    return Task.simple(_subject(path, function), run)


def _subject(path: str, function: ir.Op) -> Subject:
    return Subject(function.module.source.name, path, function.location.line)


def invalid_target(error: ir.InputError, source: ir.Module, located_in: ir.Source) -> Iterator[Result]:
    """A refutation of the function where the verifier objects. Nothing can be said of the others."""
    functions = source.functions
    before = [name for name, line in ir.functions_in_text(located_in) if line <= error.location.line]
    at_fault = next((path for path in functions if before and path.endswith(before[-1])), next(iter(functions), None))
    refuted = Result(verdict=Verdict.REFUTED, reason=f"the target is invalid: {error}", file=source.source.name)
    skipped = Result(verdict=Verdict.ERROR, reason=f"not checked, as the target's {at_fault} is invalid")
    for path, function in functions.items():
        yield about(refuted if path == at_fault else skipped, path, function)
    if not functions:
        yield refuted
