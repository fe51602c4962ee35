"""The reference passes, by `mlir-opt`'s flags."""

from collections import deque
from collections.abc import Sequence
from dataclasses import fields
from functools import partial

from sliceproof_ref import oneshot
from sliceproof_ref.passes import PASSES, Pass, one_shot_bufferize
from sliceproof_spec import ir

_BOOLEANS = {"": True, "1": True, "true": True, "0": False, "false": False}


def reference_passes(flags: Sequence[str]) -> list[Pass]:
    return list(map(_reference_pass, flags))


def _reference_pass(flag: str) -> Pass:
    name, _, settings = flag.lstrip("-").partition("=")
    if not flag.startswith("-") or name not in PASSES:
        known = ", ".join(f"--{name}" for name in PASSES)
        raise ir.InputError(ir.Location(flag), f"not a reference pass; those are {known}")
    words = settings.strip("\"'{}").split()
    if PASSES[name] is one_shot_bufferize:
        return partial(one_shot_bufferize, options=_bufferize_options(name, words))
    if words:
        raise ir.InputError(ir.Location(f"--{name}"), f"unknown option {words[0]}; this pass has none")
    return PASSES[name]


def _bufferize_options(name: str, words: Sequence[str]) -> oneshot.Options:
    known = {field.name.replace("_", "-"): field.name for field in fields(oneshot.Options)}
    chosen = {}
    for word in words:
        option, _, value = word.partition("=")
        if option not in known:
            raise ir.InputError(ir.Location(f"--{name}"), f"unknown option {option}; those are {', '.join(known)}")
        if value.lower() not in _BOOLEANS:
            raise ir.InputError(ir.Location(f"--{name}"), f"{option} must be true, false, 1 or 0, not {value}")
        chosen[known[option]] = _BOOLEANS[value.lower()]
    return oneshot.Options(**chosen)


def run_passes(module: ir.Module, flags: Sequence[str]) -> ir.Module:
    for run_pass in reference_passes(flags):
        deque(run_pass(module), maxlen=0)
    ir.verify(module)
    return module
