"""Each attribute that MLIR gives a supported op has a meaning, or is inert, or is known to stop a proof."""

import inspect
import re
from importlib import import_module

import pytest

import sliceproof
from sliceproof import Source
from sliceproof.contracts.monotonicity import instances
from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.refinement.attributes import is_read

WITH_BINDINGS = ("affine", "arith", "cf", "func", "linalg", "math", "memref", "scf", "tensor", "vector")
NOT_STRUCTURED = "linalg.winograd_"
STOPS_A_PROOF = {("linalg.generic", "library_call")}
WITHOUT_BINDINGS = """func.func @f(%t: tensor<1xi8>, %m: memref<1xi8>, %i: index) {
  %a = bufferization.alloc_tensor() {memory_space = 1} : tensor<1xi8>
  %b = bufferization.to_tensor %m restrict writable : memref<1xi8> to tensor<1xi8>
  %c = bufferization.to_buffer %t read_only : tensor<1xi8> to memref<1xi8>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<1xi8>, memref<1xi8>) -> ()
  return
}"""


def declared():
    for dialect in WITH_BINDINGS:
        source = inspect.getsource(import_module(f"iree.compiler.dialects._{dialect}_ops_gen"))
        for definition in source.split("\nclass "):
            name = re.search(r'OPERATION_NAME = "(.*)"', definition)
            is_structured = name and dialect == "linalg" and not name[1].startswith(NOT_STRUCTURED)
            if name and (name[1] in (*SEMANTICS, "func.func", "memref.global") or is_structured):
                yield from ((name[1], attribute) for attribute in re.findall(r'attributes\["(\w+)"\]', definition))


def ops():
    return [*(op for each in instances().values() for op in each), *ir.parse(WITHOUT_BINDINGS).op.walk()]


def test_every_attribute_of_a_supported_op_is_accounted_for():
    found = {*declared(), *((op.name, name) for op in ops() if op.name in SEMANTICS for name in op.attribute_names)}
    assert len(found) > 300
    assert {each for each in found if not is_read(*each)} == STOPS_A_PROOF


def test_no_supported_op_hides_a_property():
    for op in (op for op in ops() if op.name in SEMANTICS):
        hidden = set(re.findall(r"(?:^<\{|, )([a-zA-Z]\w*)(?: = |(?=, \w+ = |\}>))", op.properties_text))
        known = {"disjoint"} if op.name == "affine.linearize_index" else set()
        assert hidden <= {*op.attribute_names, *known}, op.name


def test_a_library_call_may_be_dropped_but_not_added():
    plain = """func.func @f(%m: memref<i8>) { linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []}
      outs(%m : memref<i8>) { ^bb0(%x: i8): linalg.yield %x : i8 } return }"""
    both = Source(plain.replace("[]}", '[], library_call = "g"}')), Source(plain)
    assert [result.verdict for pair in (both, both[::-1]) for result in sliceproof.compare(*pair)] == [
        "proved",
        "unsupported",
    ]


def in_module(attributes, body):
    return Source(f"module attributes {{{attributes}}} {{ func.func @f(%x: i64) -> i64 {{ {body} }} }}")


NARROW = "dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>"
SAME, ADDED = "return %x : i64", "%z = arith.constant 0 : i64 %r = arith.addi %x, %z : i64 return %r : i64"
THROUGH_INDEX = "%i = index.constant 0 %z = index.casts %i : index to i64 %r = arith.addi %x, %z : i64 return %r : i64"


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        (("", SAME), ("", THROUGH_INDEX), "proved"),
        ((NARROW, SAME), (NARROW, THROUGH_INDEX), "unsupported"),
        ((NARROW, SAME), (NARROW, ADDED), "proved"),
        ((NARROW, THROUGH_INDEX), (NARROW, THROUGH_INDEX), "unchanged"),
        (("", THROUGH_INDEX), (NARROW, THROUGH_INDEX), "unsupported"),
        ((NARROW.replace("32", "64"), SAME), (NARROW.replace("32", "64"), THROUGH_INDEX), "proved"),
        (("acme.mode = 1", SAME), ("acme.mode = 2", SAME), "unsupported"),
        (("transform.with_named_sequence", SAME), ("", SAME), "unchanged"),
    ],
)
def test_the_attributes_of_a_module(source, target, verdict):
    assert [result.verdict for result in sliceproof.compare(in_module(*source), in_module(*target))] == [verdict]


def test_run_refuses_what_it_would_ignore():
    with pytest.raises(sliceproof.Unsupported, match="32 bits"):
        sliceproof.run(in_module(NARROW, THROUGH_INDEX), [1])
