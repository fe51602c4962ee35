"""The inputs that a source and its target share."""

from sliceproof.kernel.solver import Budget
from sliceproof_spec import ir
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.world import World
from sliceproof_spec.refinement.boundary import make_inputs


def test_an_argument_is_the_same_only_as_the_first_of_its_aliases() -> None:
    """Otherwise a counterexample would call two arguments one view, which the encoding had kept apart."""
    function = ir.parse("func.func @f(%m: memref<i8>, %n: memref<i8>, %o: memref<i8>) { return }").functions["@f"]
    _, second, third = (dict(each.same_as) for each in make_inputs(World(Theory()), function, function))
    assert Budget(60).solve([second[0], third[0]]).possible
    assert Budget(60).solve([second[0], third[1]]).impossible
