"""Programs that differ where their ops print alike are not proved, whether or not they can be encoded."""

import pytest

import sliceproof
from sliceproof import Source

UNENCODED = '"acme.region"() ({ "acme.end"() : () -> () }) : () -> ()'
MAP = "#m = affine_map<(d) -> (d + 1)>\n"
SET = '#s = affine_set<(d) : (d + 1 >= 0)>\n#m = [#s, "#s"] // a comment\n'
MANY = f"dense<{list(range(2000))}> : tensor<2000xi32>"
BLOB = '{-# dialect_resources: {builtin: {w: "0x0100000001"}} #-}'
DECLARED = "func.func private @g() func.func private @h()"


def op(name, rest=""):
    return f'"acme.{name}"() {rest} : () -> ()'


def function(body="", arguments=""):
    return f"func.func @f({arguments}) {{ FIRST {body} return }}"


def holder(name, properties, body):
    return op(name, f"<{{{properties}}}> ({{ {body} }})")


def giving(number):
    return f"func.func @g() -> i8 {{ %c = arith.constant {number} : i8 return %c : i8 }}"


def verdict(source, target, first=""):
    """The source has an unused constant, so that the target is never `unchanged`."""
    texts = source.replace("FIRST", f"{first} %unused = arith.constant 7 : i8"), target.replace("FIRST", first)
    (result,) = (each for each in sliceproof.compare(*map(Source, texts)) if each.function.endswith("@f"))
    return result.verdict


CASES = {
    "an alias in an attribute": (MAP + function(op("a", "{id = #acme.wrap<#m>}")), "d + 1", "d + 2"),
    "an alias in a type": (MAP + function('%x = "acme.a"() : () -> !acme.t<#m>'), "d + 1", "d + 2"),
    "an alias of a set": (SET + function(op("a", "{id = #acme<wrap #m>}")), "d + 1", "d + 2"),
    "an alias that is a number": ("#0 = 1 : i32\n" + function(op("a", "{id = #acme.wrap<#0>}")), "= 1", "= 2"),
    "an alias of two lines": ("#m = 1\n: i32\n" + function(op("a", "{id = #acme.wrap<#m>}")), "i32", "i64"),
    "a resource in an attribute": (function(op("a", "{w = #acme.wrap<dense_resource<w>>}")) + BLOB, '01"', '02"'),
    "the type of an argument's attribute": (function(arguments="%a: i8 {acme.x = 1 : i32}"), "i32", "i64"),
    "an element of an argument's attribute": (function(arguments=f"%a: i8 {{acme.x = {MANY}}}"), " 1000,", " 7,"),
    "a function's property": (
        holder("func", 'sym_name = "f", function_type = () -> (), mode = 1', f"FIRST {op('return')}"),
        "mode = 1",
        "mode = 2",
    ),
    "a module's property": (holder("module", 'sym_name = "m", mode = 1', function()), "mode = 1", "mode = 2"),
    "a symbol outside a module": (
        holder("box", 'sym_name = "b"', op("table", '{sym_name = "t", v = 1}') + function(op("use", "{s = @t}"))),
        "v = 1",
        "v = 2",
    ),
}


@pytest.mark.parametrize("first", ["", UNENCODED], ids=["encoded", "tidied"])
@pytest.mark.parametrize(("source", "old", "new"), CASES.values(), ids=CASES)
def test_only_the_change_keeps_it_from_a_proof(source, old, new, first):
    assert verdict(source, source.replace(old, new), first) == "unsupported"
    assert verdict(source, source, first) == "proved"


@pytest.mark.parametrize("first", ["", UNENCODED], ids=["encoded", "tidied"])
@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (function(op("a", "{id = distinct[0]<>}") + op("b", "{id = distinct[1]<>}")), "[1]", "[0]"),
        (DECLARED + function(op("call", "<{callee = @g, mode = 1}>")), "mode = 1", "mode = 2"),
    ],
    ids=["distinct attributes", "a call's property"],
)
def test_what_cannot_be_compared_is_unsupported(source, old, new, first):
    assert verdict(source, source.replace(old, new), first) == "unsupported"


def test_a_callee_may_be_a_property():
    g, h = (op("call", f"<{{callee = @{name}}}>") for name in "gh")
    assert verdict(DECLARED + function(g + h + g), DECLARED + function(g + h + h), UNENCODED) == "unsupported"


def test_a_callee_is_found_in_the_nearest_table_of_symbols():
    caller = "func.func @f() -> i8 { FIRST %r = func.call @g() : () -> i8 return %r : i8 }"
    source, target = (f'{giving(5)} emitc.file "x" {{ {giving(number)} {caller} }}' for number in (1, 2))
    assert verdict(source, target) == "refuted"


def test_a_symbol_may_not_move_to_where_another_op_sees_it():
    near, far = (op("table", f'{{sym_name = "t", v = {number}}}') for number in (1, 2))
    middle, outer = (op("table", f'{{sym_name = "{name}", s = @t}}') for name in ("middle", "outer"))
    user = function(op("use", "{s = [@t, @middle, @outer]}"))
    source = f"{far} {outer} module @a {{ {near} {middle} module @b {{ {user} }} }}"
    target = f"{far} {outer} module @a {{ {middle} module @b {{ {near} {user} }} }}"
    assert verdict(source, target, UNENCODED) == "unsupported"


def test_an_alias_may_be_renamed():
    source = SET + function(op("a", "{id = #acme.wrap<#m>}"))
    assert verdict(source, source.replace("#m", "#other")) == "proved"


def test_a_pass_keeps_what_an_alias_stands_for():
    source = MAP + function(op("a", "{id = #acme.wrap<#m>}")).replace("FIRST", "%unused = arith.constant 7 : i8")
    (result,) = sliceproof.check(
        Source(source), using="upstream", passes=["--allow-unregistered-dialect", "--canonicalize"]
    )
    assert result.verdict == "proved"


def test_a_function_may_not_use_outer_values():
    body = holder("func", 'sym_name = "f", function_type = () -> i8', 'FIRST "acme.return"(%a) : (i8) -> ()')
    source = f"%a = arith.constant 1 : i8 %b = arith.constant 2 : i8 {body}"
    assert verdict(source, source.replace("(%a)", "(%b)")) == "unsupported"
