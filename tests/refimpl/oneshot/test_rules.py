"""Each rule has a program in `rules/` whose analysis it alone changes."""

from collections import deque
from dataclasses import replace
from pathlib import Path

import pytest

from sliceproof import Options as CheckOptions
from sliceproof import Verdict
from sliceproof.prover.modules import compare_function
from sliceproof_ref.oneshot import CHECKS, HARMLESS, RACE_FREE, Options, Rules, analyze
from sliceproof_ref.passes import one_shot_bufferize
from sliceproof_spec import ir

OPTIONS = Options(bufferize_function_boundaries=True)


def program(rule) -> ir.Module:
    return ir.parse(ir.Source.read(Path(__file__).parent / "rules" / f"{rule.__name__}.mlir"))


def without(rule) -> Rules:
    kept = {name: tuple(other for other in rules if other is not rule) for name, rules in vars(Rules()).items()}
    return replace(Rules(), **kept)


def verdict(source: ir.Module, rules: Rules) -> Verdict:
    target = source.clone()
    deque(one_shot_bufferize(target, OPTIONS, rules))
    return compare_function("@f", source.functions["@f"], target.functions["@f"], CheckOptions()).verdict


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_pass_is_refuted_without_any_one_check(check) -> None:
    assert verdict(program(check), Rules()) is Verdict.PROVED
    assert verdict(program(check), without(check)) is Verdict.REFUTED


@pytest.mark.parametrize("rule", (*HARMLESS, *RACE_FREE), ids=lambda rule: rule.__name__)
def test_each_exemption_saves_a_buffer(rule) -> None:
    module = program(rule)
    assert not analyze(module.functions["@f"], OPTIONS).out_of_place
    assert analyze(module.functions["@f"], OPTIONS, without(rule)).out_of_place
    assert verdict(module, Rules()) is Verdict.PROVED
