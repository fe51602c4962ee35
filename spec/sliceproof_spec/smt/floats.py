"""IEEE floats, to which all NaNs are one. Their orderings are IEEE's, but `==` says that two are the same float."""

import z3

NEAREST_EVEN, NEAREST_AWAY, DOWN, UP, TOWARD_ZERO = z3.RNE(), z3.RNA(), z3.RTN(), z3.RTP(), z3.RTZ()

sort = z3.FPSort
add, subtract, multiply, divide, fma, sqrt = z3.fpAdd, z3.fpSub, z3.fpMul, z3.fpDiv, z3.fpFMA, z3.fpSqrt
negative, absolute, to_integral, compares_equal = z3.fpNeg, z3.fpAbs, z3.fpRoundToIntegral, z3.fpEQ
is_nan, is_infinite, is_zero, is_normal = z3.fpIsNaN, z3.fpIsInf, z3.fpIsZero, z3.fpIsNormal
is_negative, is_positive = z3.fpIsNegative, z3.fpIsPositive
to_bits, from_bits, resize = z3.fpToIEEEBV, z3.fpBVToFP, z3.fpFPToFP
to_signed, to_unsigned, from_signed, from_unsigned = z3.fpToSBV, z3.fpToUBV, z3.fpSignedToFP, z3.fpUnsignedToFP
