import math
from xml.etree import ElementTree

import pytest

from sliceproof.report.figures import differing, telling, tensor_svg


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
    assert len(cells(svg, "plain")) == 24
    assert "of 5000x5000" in svg


def test_differences_that_are_far_apart_are_all_drawn():
    svg = tensor_svg({"shape": [100, 100], "fill": 0, "at": []}, [(3, 90), (70, 2)])
    assert set(cells(svg, "marked")) == {"[3, 90]", "[70, 2]"}


def test_a_figure_says_that_not_all_differences_fit():
    assert "more elements differ" in tensor_svg({"shape": [40], "data": [0] * 40}, [(n,) for n in range(40)])


def test_a_sparse_input_is_drawn_where_it_stands_out():
    form = {"shape": [153], "fill": 3, "at": [[[20], 1], [[151], 2]]}
    svg = tensor_svg(form, wanted=telling(form, (0,), []))
    assert {"[20]": "1", "[151]": "2"}.items() <= cells(svg, "plain").items()
    assert "the rest are 3" in svg


def test_a_dense_input_is_drawn_where_the_differing_values_came_from():
    form = {"shape": [200], "data": list(range(200))}
    assert {"[60]", "[151]"} <= set(cells(tensor_svg(form, wanted=telling(form, (0,), [151, 60])), "plain"))


def test_elements_differ_as_in_refinement():
    old, new = ({"shape": [4], "data": data} for data in ([None, 1.0, 0.0, "nan"], [5.0, None, -0.0, "nan"]))
    assert differing(old, new) == [(2,), (1,)]
