"""The verdict on a pair with scalable vectors is that on all its instances of fixed size."""

from collections.abc import Sequence

import pytest

import sliceproof
from sliceproof import InputError, Result, Source
from tests.conformance.scalable_twins import TWINS, Twins

VSCALES = (1, 2, 4)
every_op = pytest.mark.parametrize("twins", TWINS, ids=lambda twins: twins.name)


def _judged(pairs: Sequence[tuple[str, str]]) -> list[Result]:
    """In one call, which is quicker."""
    source, target = ("".join(text.replace("@f(", f"@f{n}(") for n, text in enumerate(side)) for side in zip(*pairs))
    return list(sliceproof.compare(Source(source), Source(target)))


@every_op
def test_the_right_twin_is_proved_as_its_instances_are(twins: Twins) -> None:
    results = _judged([twins.texts(twins.right, vscale) for vscale in (None, *VSCALES)])
    assert [result.verdict for result in results] == ["proved"] * 4, [result.reason for result in results]


@every_op
def test_the_wrong_twin_is_refuted_at_the_vscale_of_its_first_wrong_instance(twins: Twins) -> None:
    scalable, *instances = _judged([twins.texts(twins.wrong, vscale) for vscale in (None, *VSCALES)])
    assert [each.verdict for each in instances] == ["refuted" if n >= twins.shows_at else "proved" for n in VSCALES]
    assert scalable.verdict == "refuted", scalable.reason
    example = scalable.counterexample
    assert example.vscale in VSCALES and example.vscale >= twins.shows_at
    # The interpreter must also run the scalable program as it runs the instance.
    for run, *texts in zip(
        (example.source, example.target), twins.texts(twins.wrong), twins.texts(twins.wrong, example.vscale)
    ):
        outcomes = [sliceproof.run(Source(text), example.inputs, vscale=example.vscale) for text in texts]
        assert all("ub" in each if "ub" in run else each == run for each in outcomes)


def _returns(value: str, attributes: str = "") -> Source:
    return Source(f"func.func @f() -> index attributes {{{attributes}}} {{ %r = {value} return %r : index }}")


def test_an_attribute_that_may_bound_vscale_stops_a_refutation() -> None:
    bound = "llvm.vscale_range = #llvm.vscale_range<minRange = 1, maxRange = 1>"
    (result,) = sliceproof.compare(_returns("vector.vscale", bound), _returns("arith.constant 1 : index", bound))
    assert result.verdict == "unsupported" and "llvm.vscale_range" in result.reason


@pytest.mark.parametrize("vscale", [0, -1, 2.0, True, "2", 2**63])
def test_run_rejects_a_vscale_that_is_no_positive_index(vscale: object) -> None:
    with pytest.raises(InputError, match="must be a positive integer"):
        sliceproof.run(_returns("vector.vscale"), vscale=vscale)


def test_run_rejects_a_vector_of_another_vscale() -> None:
    with pytest.raises(InputError, match=r"shape \[2\] does not fit vector<\[2\]xi8> at a vscale of 2"):
        sliceproof.run(Source("func.func @f(%v: vector<[2]xi8>) { return }"), [[1, 2]], vscale=2)
