"""The bufferizable models are proved, and wrong ones refuted."""

import pytest

from sliceproof import InputError
from sliceproof.contracts import bufferizable
from sliceproof.contracts.claims import Trial
from sliceproof_ref.oneshot import MODELS, Alias, BufferizableOp, Relation


def prove(name):
    return bufferizable.prove_model(name, Trial(name))


@pytest.mark.parametrize("name", bufferizable.op_names())
def test_each_model_holds(name):
    assert prove(name).verdict in ("proved", "bounded")


def fills_its_shape(self, use):
    return use.number == 1 and self.op.operands[0].type.dims == use.value.type.dims


def payload_uses(self, use):
    return bool(self.view.payload.arguments[use.number].uses)


def map_ignores_init(self, use):
    return not (self.op.name == "linalg.map" and self.writes(use))


def hands_on(relation):
    return lambda self, use: [Alias(self.op.result, relation)]


WRONG = {
    "masked write": ("vector.transfer_write", "writes_all", fills_its_shape, "bufferizable.unread", "%mask"),
    "diagonal": ("linalg.*", "reads", payload_uses, "bufferizable.unread", None),
    "map": ("linalg.*", "reads", map_ignores_init, "bufferizable.unread", "linalg.map"),
    "transpose": ("linalg.*", "is_elementwise", lambda *_: True, "bufferizable.elementwise", None),
    "silent write": ("tensor.insert", "writes", lambda *_: False, "bufferizable.unwritten", None),
    "partial write": ("tensor.insert", "reads", lambda *_: False, "bufferizable.unread", None),
    "measure": ("tensor.dim", "writes_all", lambda *_: True, "bufferizable.writes_all", None),
    "hidden alias": ("tensor.cast", "aliases", lambda *_: [], "bufferizable.unread", None),
    "false alias": ("tensor.pad", "aliases", hands_on(Relation.UNKNOWN), "bufferizable.aliases", None),
    "slice": ("tensor.extract_slice", "aliases", hands_on(Relation.EQUIVALENT), "bufferizable.equivalent", None),
    "strided": ("tensor.extract_slice", "aliases", hands_on(Relation.RESHAPED), "bufferizable.reshaped", None),
    "splat": ("tensor.splat", "defines", lambda *_: False, "bufferizable.undefined", None),
    "eager cast": ("tensor.cast", "requires_valid", lambda *_: True, "bufferizable.needs_valid", None),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_model_is_refuted(case, monkeypatch):
    name, query, answer, label, shown = WRONG[case]
    monkeypatch.setitem(MODELS, name, type("Wrong", (MODELS[name],), {query: answer}))
    result = prove(name)
    assert result.verdict == "refuted" and result.reason.endswith(f"[{label}]")
    if shown:
        (op,) = (op for op in bufferizable.instances()[name] if result.reason.startswith(f"{op.location}:"))
        assert shown in op.module.source.text.splitlines()[op.location.line - 1]


def test_a_model_without_an_instance_fails(monkeypatch):
    monkeypatch.setitem(MODELS, "my.op", BufferizableOp)
    assert "my.op" in bufferizable.op_names()
    with pytest.raises(InputError, match="no instance"):
        prove("my.op")
