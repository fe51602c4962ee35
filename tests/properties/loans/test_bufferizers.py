"""The oracle itself allows the choices that it should, and no others."""

import pytest

from tests.properties.loans.bufferizers import possible_elements
from tests.properties.loans.steps import BUFFER, SCALARS, TENSOR, WHOLE, Program, Step, Value

X, Y = SCALARS[:2]
LENT, UPDATED, OTHER = (Value(name, "tensor", WHOLE) for name in ("%lent", "%updated", "%other"))
READ, HANDED = Value("%read", "scalar"), Value("%handed", "memref", WHOLE)
INSERT = Step("insert", (X, LENT), UPDATED)


def lend(flags="restrict writable"):
    return Step("to_tensor", (BUFFER,), LENT, flags=flags)


# The first elements of the buffer and of the tensor argument are 1 and 11. X is 20, and Y is 21.
CASES = {
    "a write is in place or not": ([lend(), INSERT], BUFFER, {1, 20}),
    "a later read forces a copy": ([lend(), INSERT, Step("extract", (LENT,), READ)], BUFFER, {1}),
    "a read of another element does not": ([lend(), INSERT, Step("extract", (LENT,), READ, at=1)], BUFFER, {1, 20}),
    "so does returning the destination": ([lend(), INSERT], LENT, {1}),
    "a buffer without writable is not written": ([lend("restrict"), INSERT], BUFFER, {1}),
    "nor is one without restrict": ([lend("writable"), INSERT], BUFFER, {1}),
    "nor one that to_buffer handed out": (
        [Step("to_buffer", (TENSOR,), HANDED), Step("fill", (X, TENSOR), UPDATED), Step("load", (HANDED,), READ)],
        READ,
        {11},
    ),
    "a write of the same value is a conflict": (
        [
            lend(),
            Step("copy", (LENT, TENSOR), UPDATED),
            Step("store", (Y, BUFFER)),
            Step("copy", (LENT, UPDATED), OTHER),
        ],
        UPDATED,
        {1},
    ),
    "a copy onto itself is none": (
        [
            lend(),
            Step("copy", (LENT, LENT), UPDATED),
            Step("extract", (LENT,), READ),
            Step("fill", (X, UPDATED), OTHER),
        ],
        BUFFER,
        {1, 20},
    ),
    "a load is no conflict": ([lend(), INSERT, Step("load", (BUFFER,), READ)], READ, {1, 20}),
    "a store is no conflict": ([lend(), INSERT, Step("store", (Y, BUFFER))], UPDATED, {20, 21}),
    "another loan is no conflict": ([Step("to_tensor", (BUFFER,), OTHER), lend(), INSERT], OTHER, {1, 20}),
}


@pytest.mark.parametrize(("steps", "observed", "first_elements"), CASES.values(), ids=CASES)
def test_the_legal_choices(steps, observed, first_elements):
    program = Program(tuple(steps), () if observed is BUFFER else (observed,))
    assert possible_elements(program)[observed, 0] == first_elements
