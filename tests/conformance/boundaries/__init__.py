"""What each op gives at the edges of its constraints. The expected values are model-labelled, from the prose."""

from tests.conformance.boundaries import affine, buffers, loops, tensors, vectorized, vectors

BOUNDARIES = [*tensors.CASES, *buffers.CASES, *loops.CASES, *vectors.CASES, *vectorized.CASES, *affine.CASES]
