"""`restrict.unique` on programs that the constraints' descriptions cannot express."""

import re

import pytest

from sliceproof_ref.verifier import diagnose
from sliceproof_spec import ir

VIEW = "memref<?xi32, strided<[?], offset: ?>>"
WHOLE = "memref<16xi32>"


def expand(text):
    """Spells out `claim %v`, `%v = whole %m` and `%v = slice %v[o][n][s]`, all on one type of view."""
    text = re.sub(r"claim (%\w+)", rf"bufferization.to_tensor \1 restrict : {VIEW} to tensor<?xi32>", text)
    text = re.sub(r"whole (%\w+)", rf"memref.cast \1 : {WHOLE} to {VIEW}", text)
    text = re.sub(r"slice (%\w+\[.*?\]\[.*?\]\[.*?\])", rf"memref.subview \1 : {VIEW} to {VIEW}", text)
    return text.replace("VIEW", VIEW).replace("WHOLE", WHOLE).replace(";", "\n")


def diagnostics(body, others=""):
    constants = ";".join(f"%{number} = arith.constant {number} : index" for number in (0, 1, 2, 4, 8, 16))
    parameters = "%m: WHOLE, %n: WHOLE, %any: VIEW, %i: index, %j: index, %c: i1, %d: i1"
    text = f"{others}; func.func @f({parameters}) {{; {constants}; %a = whole %m; %b = whole %n; {body}; return; }}"
    return diagnose(ir.parse(expand(text)))


def severities(body, others=""):
    found = diagnostics(body, others)
    assert all(diagnostic.label == "restrict.unique" for diagnostic in found)
    return " ".join(diagnostic.severity for diagnostic in found)


def two(first, second):
    return f"%x = slice %a{first}; %y = slice %a{second}; claim %x; claim %y"


def looped(body, upper="%8", step="%1"):
    return f"scf.for %k = %0 to {upper} step {step} {{; {body}; }}"


CASES = {
    "two arguments": ("claim %a; claim %b", ""),
    "three on one buffer": ("claim %a; claim %a; claim %a", "error error"),
    "perhaps empty": ("claim %any; claim %any", "warning"),
    "a cell of a dynamic buffer": ("%x = slice %any[%i][%1][%1]; claim %any; claim %x", "error"),
    "a dynamic size": (two("[%0][%i][%1]", "[%0][%4][%1]"), "warning"),
    "unrelated offsets": (two("[%i][%4][%1]", "[%j][%4][%1]"), "warning"),
    "offsets too close": ("%o = arith.addi %i, %2 : index;" + two("[%i][%4][%1]", "[%o][%4][%1]"), "error"),
    "offsets just apart": ("%o = arith.addi %i, %4 : index;" + two("[%i][%4][%1]", "[%o][%4][%1]"), ""),
    "split at a dynamic point": (two("[%0][%i][%1]", "[%i][%j][%1]"), ""),
    "nested onto a shared cell": ("%o = slice %a[%2][%4][%2]; %x = slice %o[%1][%1][%1]; %y = slice %a[%4][%1][%1]; claim %x; claim %y", "error"),
    "nested past it": ("%o = slice %a[%2][%4][%2]; %x = slice %o[%2][%1][%1]; %y = slice %a[%4][%1][%1]; claim %x; claim %y", ""),
    "within a dynamic stride": ("%o = slice %a[%0][%4][%i]; %x = slice %o[%j][%1][%1]; claim %x; claim %a", "warning"),
    "earlier in a branch": ("scf.if %c { claim %a }; claim %a", "warning"),
    "later in a branch": ("claim %a; scf.if %c { claim %a }", "error"),
    "unrelated branches": ("scf.if %c { claim %a }; scf.if %d { claim %a }", "warning"),
    "then and else": ("scf.if %c { claim %a } else { claim %a }", ""),
    "a negated condition": ("%t = arith.constant true; %e = arith.xori %c, %t : i1; scf.if %c { claim %a }; scf.if %e { claim %a }", ""),
    "dead code": ("%no = arith.constant false; claim %a; scf.if %no { claim %a }", ""),
    "cases of a switch": ("scf.index_switch %i; case 0 { claim %a; scf.yield }; default { claim %a; scf.yield }", ""),
    "a yielded view": ("%x = scf.if %c -> VIEW { scf.yield %a : VIEW } else { scf.yield %b : VIEW }; claim %a; claim %x", "warning"),
    "one op in a loop": (looped("claim %a") + "; claim %b", ""),
    "after a loop that runs": (looped("claim %a") + "; claim %a", "error"),
    "after a loop that may not": (looped("claim %a", upper="%i") + "; claim %a", "warning"),
    "after a loop that never does": (looped("claim %a", upper="%0") + "; claim %a", ""),
    "one tile twice": (looped(two("[%k][%1][%1]", "[%k][%1][%1]"), upper="%i"), "error"),
    "the next iteration's tile": (looped("%o = arith.addi %k, %1 : index;" + two("[%k][%1][%1]", "[%o][%1][%1]")), "warning"),
    "tiles of two halves": (looped("%o = arith.addi %k, %8 : index;" + two("[%k][%4][%1]", "[%o][%4][%1]"), step="%4"), ""),
    "even and odd cells": (looped("%e = arith.muli %k, %2 : index; %o = arith.addi %e, %1 : index;" + two("[%e][%1][%1]", "[%o][%1][%1]")), ""),
    "branches that alternate": (looped("%e = arith.cmpi eq, %k, %i : index; scf.if %e { claim %a } else { claim %a }"), "warning"),
    "branches that do not": (looped("scf.if %c { claim %a } else { claim %a }"), ""),
    "a buffer for each iteration": (looped("%new = memref.alloc() : WHOLE; %x = whole %new; %e = arith.cmpi eq, %k, %i : index; scf.if %e { claim %x } else { claim %x }"), ""),
    "a carried view": ("%x = scf.for %k = %0 to %i step %1 iter_args(%v = %a) -> VIEW { scf.yield %b : VIEW }; claim %x; claim %b", "warning"),
    "two allocations": ("%p = memref.alloc() : WHOLE; %q = memref.alloc() : WHOLE; %x = whole %p; %y = whole %q; claim %x; claim %y; claim %a", ""),
    "an unknown view": ('%x = "some.view"(%a) : (VIEW) -> VIEW; claim %x; claim %b; claim %a', "warning"),
    "a reshape": ("%x = memref.expand_shape %m [[0, 1]] output_shape [4, 4] : WHOLE into memref<4x4xi32>; bufferization.to_tensor %x restrict : memref<4x4xi32> to tensor<4x4xi32>; claim %a", "error"),
    "an unranked cast": ("%u = memref.cast %m : WHOLE to memref<*xi32>; %x = memref.cast %u : memref<*xi32> to VIEW; claim %x; claim %a", "error"),
    "blocks": ("claim %a; cf.cond_br %c, ^one, ^end; ^one: claim %a; cf.br ^end; ^end:", "error"),
}  # fmt: skip


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_within_a_function(body, expected):
    assert severities(body) == expected


@pytest.mark.parametrize(("second", "expected"), [("[0, %j][4, 1]", "error"), ("[%j, 0][1, 4]", "warning")])
def test_a_row_meets_any_column(second, expected):
    types = [f"memref<4xi32, strided<[{stride}], offset: ?>>" for stride in (1, 4 if expected == "error" else 1)]
    body = "%s = memref.alloc() : memref<4x4xi32>"
    for name, slice, type in zip("xy", ("[%i, 0][1, 4]", second), types):
        body += f"; %{name} = memref.subview %s{slice}[1, 1] : memref<4x4xi32> to {type}"
        body += f"; bufferization.to_tensor %{name} restrict : {type} to tensor<4xi32>"
    assert severities(body) == expected


CALLEES = """
memref.global @g : WHOLE
func.func private @one(%p: VIEW) { claim %p; return }
func.func private @same(%p: VIEW) -> VIEW { return %p : VIEW }
func.func private @global() { %g = memref.get_global @g : WHOLE; %p = whole %g; claim %p; return }
func.func private @new() -> VIEW { %m = memref.alloc() : WHOLE; %p = whole %m; return %p : VIEW }
func.func @swap(%p: VIEW, %q: VIEW) { claim %p; func.call @swap(%q, %p) : (VIEW, VIEW) -> (); return }
"""
CELLS = """func.func private @cells(%p: VIEW, %i: index, %j: index) {
  %1 = arith.constant 1 : index; %x = slice %p[%i][%1][%1]; %y = slice %p[%j][%1][%1]; claim %x; claim %y; return
}"""
CALLS = {
    "before a call": ("claim %a; func.call @one(%a) : (VIEW) -> ()", "error"),
    "one op called twice": ("func.call @one(%a) : (VIEW) -> (); func.call @one(%a) : (VIEW) -> ()", ""),
    "a returned view": ("%x = func.call @same(%a) : (VIEW) -> VIEW; claim %x; claim %a", "error"),
    "two new buffers": ("%x = func.call @new() : () -> VIEW; %y = func.call @new() : () -> VIEW; claim %x; claim %y", ""),
    "a global": ("func.call @global() : () -> (); %g = memref.get_global @g : WHOLE; %x = whole %g; claim %x", "error"),
    "recursion": ("claim %b; func.call @swap(%a, %b) : (VIEW, VIEW) -> ()", "error"),
}  # fmt: skip


@pytest.mark.parametrize(("body", "expected"), CALLS.values(), ids=CALLS)
def test_through_calls(body, expected):
    assert severities(body, CALLEES) == expected


@pytest.mark.parametrize(("offsets", "expected"), [("%i, %i", "error"), ("%i, %j", "warning"), ("%0, %1", "")])
def test_a_callee_is_judged_with_its_arguments(offsets, expected):
    assert severities(f"func.call @cells(%a, {offsets}) : (VIEW, index, index) -> ()", CELLS) == expected


def test_an_error_at_a_call_shows_both_ops():
    (error,) = diagnostics("func.call @cells(%a, %i, %i) : (VIEW, index, index) -> ()", CELLS)
    assert (error.function, error.message) == ("@f", "restrict on %y overlaps an earlier restrict on %x")
    assert [note.location.line for note in error.notes if " op is " in note.message] == [5, 6]
    assert "reached through the call @cells(%a, %i, %i)" in str(error)


def test_a_callees_own_error_is_reported_once():
    callee = "func.func @g(%m: WHOLE) { %p = whole %m; claim %p; claim %p; return }"
    assert [error.function for error in diagnostics("func.call @g(%m) : (WHOLE) -> ()", callee)] == ["@g"]


def test_calls_that_double_at_each_level_are_cut_off():
    call = "func.call @level{}(%p) : (VIEW) -> ();"
    levels = [f"func.func private @level{n + 1}(%p: VIEW) {{ {call.format(n) * 2} return }}" for n in range(10)]
    callees = ";".join(["func.func private @level0(%p: VIEW) { claim %p; return }", *levels])
    (warning,) = diagnostics("claim %b; func.call @level10(%a) : (VIEW) -> ()", callees)
    assert "too many calls" in warning.message


def test_selects_that_double_the_views_still_warn():
    steps = (f"%s{n} = slice %v{n}[%{2 ** (n % 4)}][%i][%1]; %c{n} = arith.cmpi eq, %i, %j : index; %v{n + 1} = arith.select %c{n}, %s{n}, %v{n} : VIEW" for n in range(30))  # fmt: skip
    assert severities(f"%v0 = whole %m; {';'.join(steps)}; claim %v30; claim %a") == "warning"
