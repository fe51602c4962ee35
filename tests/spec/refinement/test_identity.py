"""Programs whose functions each print alike are `unchanged` only if nothing between or around them differs."""

import pytest

import sliceproof
from sliceproof import Source


def op(name, attributes):
    return f'"acme.{name}"() {{{attributes}}} : () -> ()\n'


def function(name, body):
    return f"func.func {name}() {{ {body} return }}\n"


def verdicts(source, target, cache=None):
    results = sliceproof.compare(Source(source), Source(target), options=sliceproof.Options(cache=cache))
    return {each.function: each.verdict for each in results}


FIRST, SECOND = (op("mark", f"id = distinct[{number}]<>") for number in (0, 1))
IN_CALLEE = function("private @g", FIRST) + function("@f", f"{SECOND} func.call @g() : () -> ()")
ON_MODULE = f"module attributes {{acme.id = distinct[0]<>}} {{ {function('@f', SECOND)} }}"
APART = function("@g", FIRST) + function("@f", SECOND)
TABLE = 'memref.global "private" constant @t : memref<i8> = dense<1>\n'
KERNEL = "gpu.func @k() { %t = memref.get_global @t : memref<i8> gpu.return }"


@pytest.mark.parametrize("source", [IN_CALLEE, ON_MODULE], ids=["a callee", "a module"])
def test_a_function_changes_with_what_it_shares(source):
    assert verdicts(source, source.replace("[1]", "[0]"))["@f"] == "unsupported"


def test_a_cache_keeps_no_proof_that_depends_on_what_is_shared(tmp_path):
    shared = ON_MODULE.replace("[1]", "[0]")
    source = shared.replace("return", "%unused = arith.constant 7 : i8 return")
    verdicts(source, shared, tmp_path)
    assert verdicts(source, ON_MODULE, tmp_path)["@f"] == "unsupported"


@pytest.mark.parametrize("source", [IN_CALLEE, ON_MODULE, APART], ids=["a callee", "a module", "two functions"])
def test_the_numbers_of_distinct_attributes_mean_nothing(source):
    assert set(verdicts(source, source.replace("[0]", "[7]")).values()) == {"unchanged"}


@pytest.mark.parametrize("order", [1, -1], ids=["merged", "split"])
def test_what_two_functions_share_is_checked(order):
    assert verdicts(*[APART, APART.replace("[1]", "[0]")][::order])[""] == "unsupported"


def test_a_function_changes_if_a_name_leads_elsewhere():
    near, far = (op("table", f'sym_name = "t", v = {number}') for number in (1, 2))
    middle, outer = (op("table", f'sym_name = "{name}", s = @t') for name in ("middle", "outer"))
    user = function("@f", op("use", "s = [@t, @middle, @outer]"))
    source = f"{far} {outer} module @a {{ {near} {middle} module @b {{ {user} }} }}"
    target = f"{far} {outer} module @a {{ {middle} module @b {{ {near} {user} }} }}"
    assert verdicts(source, target)["@a::@b::@f"] == "unsupported"


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (f"gpu.module @m {{ {TABLE} {KERNEL} }}", "dense<1>", "dense<2>"),
        (f"module attributes {{acme.table = @t}} {{ {TABLE} }}", "dense<1>", "dense<2>"),
        ('module attributes {llvm.data_layout = "e"} { llvm.func @k() { llvm.return } }', '"e"', '"E"'),
    ],
    ids=["a kernel's table", "a module's table", "a kernel's data layout"],
)
def test_what_other_code_depends_on_is_checked(source, old, new):
    assert verdicts(source, source.replace(old, new)) == {"": "unsupported"}
