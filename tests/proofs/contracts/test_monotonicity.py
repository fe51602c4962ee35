"""monotone.definedness refutes each way of not being monotone."""

from dataclasses import replace

import pytest

from sliceproof import Options, Source
from sliceproof.contracts.claims import Trial, judge
from sliceproof.contracts.jobs import contracts
from sliceproof.contracts.monotonicity import instances_in, prove_monotone
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.smt.logic import ite, negate

INSTANCE = """func.func @f(%x: index, %t: tensor<?xindex>, %m: memref<index>) {
  "my.op"(%x, %t, %m) : (index, tensor<?xindex>, memref<index>) -> tensor<?xindex>
  return
}"""


def frozen(element):
    return Scalar(0 if element.defined is False else ite(element.defined, element.term, 0))


def forwards(m, x, t, view):
    return t


def freezes_elements(m, x, t, view):
    return Tensor.of(t.shape, lambda i: frozen(t.at(i)), t.valid)


def shows_the_bits_of_undef(m, x, t, view):
    return Tensor.of(t.shape, lambda i: UNDEF if t.at(i) is UNDEF else Scalar(t.at(i).term), t.valid)


def takes_a_wrong_shortcut(m, x, t, view):
    return Tensor.of((1,), lambda _: Scalar(0) if x is UNDEF else x)


def traps_on_a_defined_operand(m, x, t, view):
    m.require(negate(x.defined), "it is undef")
    return t


def is_sized_by_undef(m, x, t, view):
    return Tensor.of((ite(x.defined, 1, 2),), lambda _: UNDEF)


def revives_an_invalid_value(m, x, t, view):
    return replace(t, valid=negate(t.valid))


def freezes_memory(m, x, t, view):
    held = m.memory.load(view)
    m.write(view.places, lambda i: frozen(held.at(i)))
    return t


def prints_if_defined(m, x, t, view):
    with m.only_when(x.defined):
        m.emit("print", [m.observe(operand) for operand in m.op.operands], [])
    return t


def prove(meaning, monkeypatch):
    monkeypatch.setitem(SEMANTICS, "my.op", lambda m, op: meaning(m, *map(m.get, op.operands)))
    return prove_monotone("my.op", instances_in(Source(INSTANCE))["my.op"], Trial("my.op"))


@pytest.mark.parametrize(
    "meaning",
    [
        freezes_elements,
        shows_the_bits_of_undef,
        takes_a_wrong_shortcut,
        traps_on_a_defined_operand,
        is_sized_by_undef,
        revives_an_invalid_value,
        freezes_memory,
        prints_if_defined,
    ],
)
def test_an_op_that_is_not_monotone_is_refuted(meaning, monkeypatch):
    assert prove(meaning, monkeypatch).verdict == "refuted"


def test_an_op_that_forwards_is_proved(monkeypatch):
    assert prove(forwards, monkeypatch).verdict == "proved"


def test_a_new_op_without_an_instance_fails(monkeypatch):
    monkeypatch.setitem(SEMANTICS, "my.op", forwards)
    name = "monotone.definedness: my.op"
    result = judge(name, Options(), contracts()[name])
    assert result.verdict == "error" and "no instance" in result.reason
