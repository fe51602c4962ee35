import math
from xml.etree import ElementTree

import pytest

from sliceproof.report.figures import differing, tensor_svg


def cells(svg, kind):
    return {g[0].text: g[2].text for g in ElementTree.fromstring(svg) if g.get("class") == kind}


@pytest.mark.parametrize("shape", [(), (3,), (2, 3), (2, 2, 3), (2, 2, 2, 3)])
def test_each_element_is_drawn_at_its_index(shape):
    size, last = math.prod(shape), tuple(n - 1 for n in shape)
    svg = tensor_svg({"shape": list(shape), "data": list(range(size))}, [last])
    assert cells(svg, "marked") == {str(list(last)): str(size - 1)}
    assert len(cells(svg, "plain")) == size - 1


def test_undef_and_emptiness_are_shown():
    assert cells(tensor_svg({"shape": [2], "data": [1, None]}), "undef") == {"[1]": "undef"}
    assert "no elements (0x3)" in tensor_svg({"shape": [0, 3], "data": []})


def test_a_large_tensor_is_cut_to_a_window_around_the_difference():
    old = {"shape": [5000, 5000], "fill": 0, "at": []}
    new = old | {"at": [[[4000, 17], 9]]}
    svg = tensor_svg(new, differing(old, new))
    assert cells(svg, "marked") == {"[4000, 17]": "9"}
    assert len(cells(svg, "plain")) == 63
    assert "of 5000x5000" in svg


def test_elements_differ_as_in_refinement():
    old, new = ({"shape": [4], "data": data} for data in ([None, 1.0, 0.0, "nan"], [5.0, None, -0.0, "nan"]))
    assert differing(old, new) == [(2,), (1,)]
