import pytest

from sliceproof_spec import ir
from sliceproof_spec.refinement.freedoms import Freedoms

DOT = """func.func @f(%a: vector<2xf32>, %z: f32) -> f32 {{
  %r = vector.contract {{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]}} %a, %a, %z : vector<2xf32>, vector<2xf32> into f32
  {} : f32
}}"""


@pytest.mark.parametrize(("end", "is_free"), [("return %r", True), ("%d = arith.subf %r, %r : f32 return %d", False)])
def test_a_contraction_is_regrouped_only_if_two_groupings_cannot_meet(end, is_free):
    assert Freedoms.of(ir.parse(DOT.format(end)).functions["@f"], reassociate=False).of_contraction == is_free
