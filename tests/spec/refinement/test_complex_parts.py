"""A complex number is one element, though a machine keeps its parts apart."""

import sliceproof
from sliceproof import Source


def test_a_proof_lists_that_one_undef_part_spoils_the_other():
    def assumes_it(imaginary):
        start = "func.func @f(%x: f32, %a: i8) -> f32 {"
        source = f"""{start} %s = arith.addi %a, %a overflow<nsw> : i8 %y = arith.sitofp %s : i8 to f32
          %c = complex.create %x, {imaginary} : complex<f32> %r = complex.re %c : complex<f32> return %r : f32 }}"""
        (result,) = sliceproof.compare(Source(source), Source(f"{start} return %x : f32 }}"))
        assert result.verdict == "proved"
        return any("one undef part" in each for each in result.assumptions)

    assert assumes_it("%y") and not assumes_it("%x")
