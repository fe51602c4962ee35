"""Which uses of an address tell nothing but which other addresses it equals."""

import pytest

from sliceproof_spec import ir

CELL = "memref<index>"
HEAD = "%p = memref.extract_aligned_pointer_as_index %m : memref<i8> -> index"
COMPARES = "@g(%x: index, %y: index) { %same = arith.cmpi eq, %x, %y : index return }"
NEW = f"%cell = memref.alloc() : {CELL} memref.store %p, %cell[] : {CELL}"


def calls(second: str) -> str:
    return f"call @g(%p, {second}) : (index, index) -> ()"


@pytest.mark.parametrize(
    ("body", "others", "is_only_compared"),
    [
        (calls("%p"), f"func.func private {COMPARES}", True),
        (calls("%p"), f"func.func {COMPARES}", False),
        (calls("%n"), f"func.func private {COMPARES}", False),
        ("%q = arith.select %c, %p, %p : index %same = arith.cmpi ne, %p, %q : index", "", True),
        ("%q = arith.select %c, %p, %n : index", "", False),
        ("%q = arith.select %c, %p, %p : index %less = arith.cmpi ult, %p, %q : index", "", False),
        (f"{NEW} %q = memref.load %cell[] : {CELL} memref.dealloc %cell : {CELL}", "", True),
        (f"{NEW} memref.store %n, %cell[] : {CELL}", "", False),
        (f"{NEW} %q = memref.load %cell[] : {CELL} vector.print %q : index", "", False),
        (f"%q = memref.load %outside[] : {CELL} %same = arith.cmpi eq, %p, %q : index", "", False),
        ("%row = memref.alloc() : memref<2xindex> %q = memref.load %row[%p] : memref<2xindex>", "", False),
    ],
)
def test_whether_it_is_only_compared(body: str, others: str, is_only_compared: bool) -> None:
    text = f"func.func @f(%m: memref<i8>, %n: index, %c: i1, %outside: {CELL}) {{ {HEAD} {body} return }} {others}"
    assert ir.is_only_compared(ir.parse(text).functions["@f"].body.ops[0].result) == is_only_compared
