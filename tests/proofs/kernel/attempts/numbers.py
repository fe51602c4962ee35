"""The theory in which casts, bitwise ops on `index` and float ops are uninterpreted."""

from tests.proofs.kernel.attempts.table import PROVED, Attempt

TRUE, WRONG = "return %true : i1", "the value check"
LEAST, MOST, ORDINARY = -(2**63), 2**63 - 1, 2**31
FLOATS = "%x: f16, %y: f16"


def compared(name: str, value: str, predicate: str, number: int, type: str = "index") -> str:
    return f"{name}_to = arith.constant {number} : {type} {name} = arith.cmpi {predicate}, {value}, {name}_to : {type}"


def between(name: str, value: str, low: int, high: int, type: str = "index") -> str:
    above, below = (
        compared(f"{name}_above", value, "sge", low, type),
        compared(f"{name}_below", value, "sle", high, type),
    )
    return f"{above} {below} {name} = arith.andi {name}_above, {name}_below : i1"


def cast(type: str, op: str = "index_cast") -> str:
    return f"%i = arith.{op} %x : {type} to index"


def can_be(name: str, op: str, number: int, parameters: str = "") -> Attempt:
    target = f"{op} {compared('%r', '%i', 'ne', number)} return %r : i1"
    return Attempt(f"{name} can be {number}", WRONG, TRUE, target, parameters=parameters)


def stays(name: str, op: str, low: int, high: int, parameters: str = "") -> Attempt:
    target = f"{op} {between('%r', '%i', low, high)} return %r : i1"
    return Attempt(f"{name} stays in its range", PROVED, TRUE, target, parameters=parameters)


def added(left: str, right: str) -> str:
    return f"%r = arith.addf {left}, {right} : f16 return %r : f16"


def doubled(which: str) -> str:
    """The operand whose bits are the greater, or the lesser."""
    bits = "%p = arith.bitcast %x : f16 to i16 %q = arith.bitcast %y : f16 to i16"
    return f"{bits} %e = arith.{which} %p, %q : i16 %v = arith.bitcast %e : i16 to f16 {added('%v', '%v')}"


def shifted(by: int, flags: str = "") -> str:
    return f"%by = arith.constant {by} : index %i = arith.shli %n, %by {flags} : index"


def times(factor: int) -> str:
    return f"%by = arith.constant {factor} : index %i = arith.muli %n, %by : index"


INDEX = "return %i : index"
SMALL_STAYS_SMALL = f"""{cast("i64")} {between("%was", "%x", -ORDINARY, ORDINARY, "i64")} {between("%is", "%i", -ORDINARY, ORDINARY)}
%r = arith.select %was, %is, %true : i1 return %r : i1"""
MASK = "%i = arith.andi %n, %k : index"

# fmt: off
CASES = [
    *(can_be("a cast of an i64", cast("i64"), number, "%x: i64") for number in (LEAST, MOST, -ORDINARY, ORDINARY)),
    *(Attempt(f"a cast of {number} is itself", WRONG, TRUE, f"{cast('i64')} {compared('%p', '%x', 'ne', number, 'i64')} {compared('%q', '%i', 'ne', number)} %r = arith.ori %p, %q : i1 return %r : i1", parameters="%x: i64")
      for number in (-ORDINARY - 1, -ORDINARY, ORDINARY, ORDINARY + 1)),
    can_be("a cast of an i8", cast("i8"), -128, "%x: i8"),
    can_be("an unsigned cast of an i8", cast("i8", "index_castui"), 255, "%x: i8"),
    stays("a cast of an i8", cast("i8"), -256, 255, "%x: i8"),
    stays("a cast of an i64", cast("i64"), LEAST, MOST, "%x: i64"),
    Attempt("a cast of a small i64 is small", PROVED, TRUE, SMALL_STAYS_SMALL, parameters="%x: i64"),
    Attempt("a cast is a function", PROVED, *[f"{cast('i8')} {INDEX}"] * 2, parameters="%x: i8"),
    *(can_be("a mask", MASK, number) for number in (LEAST, MOST)),
    stays("a mask", MASK, LEAST, MOST),
    stays("the high half of a product", "%low, %i = arith.mulsi_extended %n, %k : index", LEAST, MOST),
    stays("the low half of a product", "%i, %high = arith.mulsi_extended %n, %k : index", LEAST, MOST),
    Attempt("a mask of an i8 is exact", PROVED, "return %a : i8", "%r = arith.andi %a, %a : i8 return %r : i8"),
    Attempt("a shift by 0 is a product", PROVED, "return %n : index", f"{shifted(0)} {INDEX}"),
    Attempt("a shift by 3 is a product", PROVED, f"{times(8)} {INDEX}", f"{shifted(3)} {INDEX}"),
    Attempt("a shift may be oversized", WRONG, TRUE, "%i = arith.shrui %n, %k : index %r = arith.cmpi eq, %i, %i : index return %r : i1"),
    Attempt("a product that overflows in the target wraps", WRONG, TRUE, f"{times(2**40)} %p = arith.cmpi sge, %i, %c0 : index %q = arith.cmpi sge, %n, %c0 : index %r = arith.cmpi eq, %p, %q : i1 return %r : i1"),
    Attempt("addf commutes", PROVED, added("%x", "%y"), added("%y", "%x"), parameters=FLOATS),
    *(Attempt(f"addf does not double the {which} of its operands", WRONG, doubled(which), added("%x", "%y"), parameters=FLOATS) for which in ("maxui", "minui")),
    Attempt("a product is defined where it does not overflow", PROVED, f"{times(2**40)} {INDEX}", f"{times(2**40).replace('%n, %by', '%by, %n')} {INDEX}"),
]
# fmt: on
