"""What each op gives at the edges of its constraints. The expected values are model-labelled, from the prose."""

from tests.conformance.boundaries import (
    affine,
    blocks,
    buffers,
    lanes,
    loops,
    ownership,
    pairs,
    retyped,
    scalable,
    tensors,
    updates,
    vectorized,
    vectors,
    winograd,
)

BOUNDARIES = [
    *tensors.CASES,
    *buffers.CASES,
    *loops.CASES,
    *vectors.CASES,
    *vectorized.CASES,
    *affine.CASES,
    *blocks.CASES,
    *ownership.CASES,
    *lanes.CASES,
    *updates.CASES,
    *scalable.CASES,
    *pairs.CASES,
    *winograd.CASES,
    *retyped.CASES,
]
