import pytest
from iree.compiler import ir

from sliceproof import Options, assert_refines
from tests.proofs.commands import LOOP, MAXIMUM, returning


def test_it_takes_text_paths_and_modules_of_other_bindings(tmp_path):
    (tmp_path / "f.mlir").write_text(returning(1))
    module = ir.Module.parse(returning(1), ir.Context())
    for source in (tmp_path / "f.mlir", "\ufeff" + returning(1).replace("\n", "\r\n")):
        assert [result.verdict for result in assert_refines(source, module)] == ["unchanged"]


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (returning(1), returning(2), "<source>:1: @f: refuted: result %c is 1 in the source, but 2 in the target"),
        (returning(1), None, "error: <target>:1"),
        (returning(1), "", "the target has no function @f"),
        ("", "", "nothing was checked"),
    ],
)
def test_it_fails_on_anything_but_a_passing_verdict(source, target, message):
    with pytest.raises(AssertionError, match=message):
        assert_refines(source, target)


@pytest.mark.parametrize("required", [{}, {"require": "proved"}])
def test_a_bounded_result_fails(required):
    with pytest.raises(AssertionError, match=r"bounded \(but proved is required\)"):
        assert_refines(LOOP, MAXIMUM, options=Options(max_trips=2), **required)


def test_a_bounded_result_can_be_accepted():
    assert assert_refines(LOOP, MAXIMUM, require="bounded", options=Options(max_trips=2))[0].verdict == "bounded"
    with pytest.raises(ValueError, match="require must be"):
        assert_refines(LOOP, MAXIMUM, require="prove")
