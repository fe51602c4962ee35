"""Floats that may be regrouped or fused, and products of integers that are left uninterpreted."""

import itertools
from dataclasses import replace

from sliceproof.kernel.certificate import Certificate
from tests.proofs.kernel.attempts.closed import WRONG
from tests.proofs.kernel.attempts.table import PROVED, Attempt

_OPS = {"+": ("arith.addf", 2), "*": ("arith.mulf", 2), "fma": ("math.fma", 3)}
_ZEROS = {"0": "%plus", "-0": "%minus"}


def computing(formula: str, flags: str, type: str) -> str:
    """From postfix. An op has these flags, or those after its colon. `?` selects by `%c`."""
    stack, numbers = list[str](), itertools.count()
    lines = [f"%plus = arith.constant 0.0 : {type} %minus = arith.constant -0.0 : {type}"]
    for word, _, own in (each.partition(":") for each in formula.split()):
        if word in _OPS:
            op, arity = _OPS[word]
            operands, stack[-arity:] = ", ".join(stack[-arity:]), [f"%f{next(numbers)}"]
            lines.append(f"{stack[-1]} = {op} {operands} fastmath<{own or flags}> : {type}")
        elif word == "?":
            operands, stack[-2:] = ", ".join(stack[-2:]), [f"%f{next(numbers)}"]
            lines.append(f"{stack[-1]} = arith.select %c, {operands} : {type}")
        else:
            stack.append(_ZEROS.get(word, f"%{word}"))
    return f"{' '.join(lines)} return {stack[-1]} : {type}"


def floats(outcome: str, source: str, target: str, flags: str = "reassoc", type: str = "f32") -> Attempt:
    parameters = ", ".join(f"%{name}: {type}" for name in "xyz")
    bodies = (computing(formula, flags, type) for formula in (source, target))
    name = f"{source} becomes {target} with {flags} in {type}"
    return Attempt(name, outcome, *bodies, parameters=parameters, settings=Certificate(regroups=True))


def contraction(name: str, outcome: str, flags: str, type: str = "f32", own: str = "") -> Attempt:
    """The source has a product and a sum with the flags, and returns others, which may have their own."""
    vector, maps = f"vector<1x{type}>", "affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>"
    target = f"""%p = vector.broadcast %x : {type} to {vector} %q = vector.broadcast %y : {type} to {vector}
%r = vector.contract {{indexing_maps = [{maps}], iterator_types = ["reduction"]}} %p, %q, %z : {vector}, {vector} into {type} return %r : {type}"""
    case = floats(outcome, f"x y * z + z x y *:{own} +:{own}", "z", flags, type)
    return Attempt(name, outcome, case.source, target, parameters=case.parameters, settings=case.settings)


def integers(name: str, outcome: str, source: str, target: str) -> Attempt:
    bodies = (f"%two = arith.constant 2 : i8 {body} : i8 return %r : i8" for body in (source, target))
    return Attempt(name, outcome, *bodies, settings=Certificate(suits_folds=True))


LEFT, RIGHT = "x y + z +", "x y z + +"
TIMES, NOTHING = "%r = arith.muli %a, %b", "%r = arith.subi %b, %b"
HIDDEN_ZERO = "%is = arith.cmpi eq, %a, %zero : i8 %p = arith.select %is, %a, %zero : i8"

# fmt: off
CASES = [
    floats(PROVED, LEFT, RIGHT),
    floats(PROVED, LEFT, RIGHT, type="f16"),
    floats(PROVED, LEFT, RIGHT, "reassoc,nnan"),
    floats(WRONG, LEFT, RIGHT, type="f8E5M2"),
    floats(WRONG, LEFT, RIGHT, "none"),
    floats(WRONG, LEFT, RIGHT, "nsz"),
    floats(WRONG, LEFT, RIGHT, "contract"),
    floats(WRONG, LEFT, RIGHT, "reassoc,ninf"),
    floats(WRONG, "x y +:none z +", RIGHT),
    floats(WRONG, "x y +:contract z +", RIGHT),
    floats(PROVED, "x y +:fast z +:fast", RIGHT),
    floats(WRONG, "x y +", "x z +"),
    floats(WRONG, "x y +", "x z +", "contract"),
    floats(PROVED, "x y +", "y x +", "contract"),
    floats(WRONG, "x y +", "x y +:reassoc,nsz"),
    floats(WRONG, "x y +", "x y +:reassoc,nnan"),
    floats(WRONG, "x y +:reassoc,contract,nsz", "x y +:fast"),
    floats(PROVED, "x -0 +", "x"),
    floats(WRONG, "x 0 +", "x"),
    floats(PROVED, "x y + 0 +", "x y +", "reassoc,nsz"),
    floats(WRONG, "x y + z ?", "x y + z 0 + ?", "reassoc,nsz"),
    floats(PROVED, "x y * z *", "x y z * *"),
    floats(WRONG, "x y * z *", "x y z * *", "contract"),
    floats(WRONG, "x y *:none z *:none x +", "x y z * * x +"),
    floats(WRONG, "x y *", "x z *"),
    floats(WRONG, "x y * z +", "x y + z +"),
    floats(WRONG, "x y + z *", "x z * y z * +"),
    floats(PROVED, "0 0 *", "0"),
    floats(WRONG, "x 0 *", "0"),
    floats(WRONG, "0 x *", "0"),
    floats(PROVED, "x y * z +", "x y z fma", "contract"),
    floats(WRONG, "x y * z +", "x z y fma", "contract"),
    floats(WRONG, "x y * z +", "x y z fma"),
    floats(WRONG, "x y *:none z +", "x y z fma", "contract"),
    contraction("a contraction may be regrouped and fused", PROVED, "reassoc,contract"),
    contraction("a contraction may only be fused", "may round in any order", "contract"),
    contraction("a contraction may only be regrouped", "may round in any order", "reassoc"),
    contraction("a contraction of f16 may be regrouped and fused", PROVED, "reassoc,contract", "f16"),
    contraction("a contraction of narrow floats", WRONG, "reassoc,contract", "f8E5M2", "none"),
    integers("a hidden product commutes", PROVED, TIMES, "%r = arith.muli %b, %a"),
    integers("a hidden product has other factors", WRONG, TIMES, "%r = arith.muli %a, %a"),
    integers("a hidden product is not zero", WRONG, TIMES, "%r = arith.subi %a, %a"),
    integers("a hidden product of zero is zero", PROVED, f"{HIDDEN_ZERO} %r = arith.muli %p, %b", NOTHING),
    integers("a product by a constant is exact", PROVED, "%r = arith.muli %a, %two", "%r = arith.addi %a, %a"),
    integers("a hidden product may overflow", WRONG, TIMES, f"{TIMES} overflow<nsw>"),
    replace(floats(PROVED, LEFT, RIGHT, "none"), name="any sum may be regrouped on request", reassociate=True),
    floats(PROVED, f"{LEFT} x y fma:contract", f"{RIGHT} x y fma:contract"),
    floats(PROVED, "x y + x ? z +", f"{RIGHT} x z + ?"),
    floats(WRONG, "x x +:reassoc,nnan y y +:reassoc,nnan +", "x y +:reassoc,nnan x y +:reassoc,nnan +"),
    Attempt("a product of indices is exact", PROVED, *(f"%r = arith.muli {each} : index return %r : index" for each in ("%n, %k", "%k, %n")), settings=Certificate(suits_folds=True)),
]
# fmt: on
