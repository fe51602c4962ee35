"""A run on demand gives the elements of the whole run."""

from dataclasses import replace

import numpy as np
import pytest

from sliceproof.replay.samples import sample
from sliceproof_ref.interpreter import Budget, execute, from_json, to_json
from sliceproof_ref.interpreter.demand import Argument, PartialRun
from sliceproof_spec import ir
from tests.properties.generator.loops import near_pair
from tests.properties.generator.programs import any_program
from tests.properties.generator.schedules import schedule
from tests.properties.sampling import shares


def agree(function, arrays, is_last_the_first=False):
    forms = [to_json(array, argument.type) for array, argument in zip(arrays, function.body.arguments)]
    arguments = [Argument(array.data.shape, array.data.reshape(-1).__getitem__) for array in arrays]
    if is_last_the_first:
        forms[-1], arguments[-1] = {"same_as": 0}, replace(arguments[-1], same_as=0)
    may_race = any(op.name in ("scf.forall", "scf.parallel") for op in ir.reachable_ops(function))
    for is_thorough in (True, False):
        try:
            whole, run = execute(function, forms), PartialRun(function, arguments, Budget(10**6), is_thorough)
            # One element at a time leaves out the most, and all at once mixes iterations in a request.
            pairs = zip([*whole.results, *whole.buffers.values()], [*run.results, *run.buffers.values()])
            asked = [
                (expected.array, positions, run.elements(value, positions))
                for expected, value in (() if whole.fault or whole.stop else pairs)
                for every in [np.arange(expected.array.data.size)]
                for positions in (*every[::-3, None], every)
            ]
            run.run_last_iterations()
        except ir.LocatedError:
            continue
        assert not run.fault or whole.fault or whole.stop
        if is_thorough:
            assert bool(run.fault) == bool(whole.fault) and bool(run.so_far.overflows) == bool(whole.overflows)
        for expected, positions, seen in asked:
            defined, data = expected.defined.reshape(-1)[positions], expected.data.reshape(-1)[positions]
            assert seen.array.data[defined].tobytes() == data[defined].tobytes() or np.isnan(data).any()
            assert (
                seen.array.defined >= defined if may_race and not is_thorough else seen.array.defined == defined
            ).all()
        yield "ub" if run.fault else "thorough" if is_thorough else "skipping"


def on_a_sample(text):
    function = ir.parse(text).functions["@f"]
    sizes = {(number, None): 4 for number in range(len(function.body.arguments))}
    return agree(function, [given.whole() for given in sample(function, sizes, "rounding")])


def test_on_schedules():
    share = shares(schedule, on_a_sample, effort=0.3)
    assert share["skipping"] > 0.7 and share["thorough"] > 0.5


def test_on_loops_whose_tiles_overlap():
    share = shares(lambda choices: near_pair(choices)[1], on_a_sample, effort=0.25)
    assert share["skipping"] > 0.4


def test_on_programs_of_any_ops():
    def on_its_input(program):
        function = ir.parse(program.text).functions["@f"]
        if any(isinstance(form, dict) and "same_as" in form for form in program.inputs):
            return []
        plain = [
            {key: form[key] for key in ("shape", "data")} if isinstance(form, dict) else form for form in program.inputs
        ]
        arrays = [from_json(form, argument.type) for form, argument in zip(plain, function.body.arguments)]
        for array in arrays:
            array.defined[...] = True
        return agree(function, arrays)

    share = shares(any_program, on_its_input, effort=2)
    assert share["skipping"] > 0.3 and share["thorough"] > 0.3


def nests_on_buffers(choices):
    """Copies and sums, whose indices may repeat, run backwards or leave the buffer."""

    def access():
        index = (
            choices.choose(["%i", "%j", "%i", "%j", "3 - %j", "%k", "(%i + %k) mod 4", "0", "1 + %k * %two"])
            for _ in "xy"
        )
        return f"{choices.choose(['%a', '%b', '%c'])}[{', '.join(index).replace('%two', choices.choose('112'))}] : memref<4x4xf32>"

    def nest():
        cell, is_sum = access(), choices.choose([False, True])
        return f"""affine.for %i = 0 to 4 {{ affine.for %j = 0 to 4 {{ affine.for %k = 0 to 3 {{
          %x = affine.load {access()}
          %y = affine.load {cell if is_sum else access()}
          %z = arith.addf %x, %y : f32
          affine.store %z, {cell}
        }} }} }}"""

    return f"func.func @f(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {{ {nest()} {nest()} return }}"


def test_on_nests_on_buffers_that_may_be_one():
    def both_ways(text):
        function = ir.parse(text).functions["@f"]
        arrays = [given.whole() for given in sample(function, {}, "rounding")]
        return [*agree(function, arrays), *agree(function, arrays, is_last_the_first=True)]

    share = shares(nests_on_buffers, both_ways, effort=0.5)
    assert share["thorough"] > 0.3 and share["ub"] > 0.1


@pytest.mark.parametrize(
    ("outer", "inner", "view"),
    [("%c0", "%c1 step %c0", "%m"), ("%c0", "%c1 step %c1", "%invalid"), ("%c1", "%c0 step %c1", "%invalid")],
)
def test_a_nest_that_does_not_run_has_no_ub_in_its_body(outer, inner, view):
    text = f"""func.func @f(%m: memref<4xi8>, %x: i8) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %small = memref.alloc(%c1) : memref<?xi8>
      %invalid = memref.cast %small : memref<?xi8> to memref<4xi8>
      scf.for %i = %c0 to {outer} step %c1 {{ scf.for %j = %c0 to {inner} {{
        memref.store %x, {view}[%j] : memref<4xi8> }} }}
      return }}"""
    assert list(on_a_sample(text)) == ["thorough", "skipping"]
