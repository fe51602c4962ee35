"""The methods that prove loops for every trip count never prove what plain unrolling refutes."""

import re
from collections import Counter

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import sliceproof
from sliceproof.kernel.proof import Pair
from sliceproof.kernel.solver import Budget
from sliceproof.passes.programs import Program
from sliceproof.prover.decision import Prover
from sliceproof_spec import ir

T, TILE = "tensor<8xi8>", "tensor<2xi8>"
HEAD = f"""func.func @f(%a: {T}, %d: {T}, %m: memref<8xi8>, %x: i8, %n: index, %go: i1) -> {T} {{
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c4 = arith.constant 4 : index
"""
OFFSETS = st.sampled_from(["%i", "%twice", "%twice", "%c0", "%c2"])
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"


@st.composite
def tiles(draw):
    """Ops that compute %tile in an iteration that carries %acc."""
    source, init = draw(st.sampled_from(["%a", "%acc"])), draw(st.sampled_from(["%e", "%in", "%out"]))
    extra = draw(
        st.sampled_from(
            [
                "",
                "",
                "",
                '"test.see"(%x) : (i8) -> ()',
                'cf.assert %go, "stop"',
                "memref.store %x, %m[%i] : memref<8xi8>",
            ]
        )
    )
    return f"""%twice = arith.muli %i, %c2 : index
    %in = tensor.extract_slice {source}[{draw(OFFSETS)}] [2] [1] : {T} to {TILE}
    %out = tensor.extract_slice %acc[{draw(OFFSETS)}] [2] [1] : {T} to {TILE}
    %e = tensor.empty() : {TILE}
    {extra}
    %tile = linalg.add ins(%in, {draw(st.sampled_from(["%in", "%out"]))} : {TILE}, {TILE}) outs({init} : {TILE}) -> {TILE}"""


@st.composite
def loops(draw, kind, upper, body):
    slice = f"%tile into %acc[{draw(OFFSETS)}] [2] [1] : {TILE} into {T}"
    if kind == "forall":
        return f"scf.forall (%i) in ({upper}) shared_outs(%acc = %d) -> {T} {{\n{body}\nscf.forall.in_parallel {{ tensor.parallel_insert_slice {slice} }} }}"
    loop = f"scf.for %i = %c0 to {upper} step %c1 iter_args(%acc = INIT) -> {T} {{\n{body}\n%u = tensor.insert_slice {slice}\nscf.yield %u : {T} }}"
    if kind == "for":
        return loop.replace("INIT", "%d")
    return f"scf.for %j = %c0 to %c2 step %c1 iter_args(%outer = %d) -> {T} {{\n%inner = {loop.replace('INIT', '%outer')}\nscf.yield %inner : {T} }}"


@st.composite
def mutated(draw, text):
    """With one use of an index replaced by another, or as it is."""
    uses = list(re.finditer(r"(?<=[\[ ])(%c[0124]|%i|%twice|%arg\d+)(?=\]| step| to)", text))
    if not uses or draw(st.booleans()):
        return text
    use = draw(st.sampled_from(uses))
    return text[: use.start()] + draw(st.sampled_from(["%c0", "%c1", "%c2"])) + text[use.end() :]


@st.composite
def pairs(draw):
    kinds = st.sampled_from(["for", "for", "forall", "nest"])
    upper, body = draw(st.sampled_from(["%n", "%c4"])), draw(tiles())
    source = f"{HEAD}%r = {draw(loops(draw(kinds), upper, body))}\nreturn %r : {T} }}"
    way = draw(st.sampled_from(["same", "eliminate", "bufferize", "bufferize", "whole", "other"]))
    if way == "whole":
        whole = f"{HEAD}%r = linalg.add ins(%a, %a : {T}, {T}) outs(%d : {T}) -> {T}\nreturn %r : {T} }}"
        return draw(st.permutations([source, whole]))
    if way == "other":
        return source, f"{HEAD}%r = {draw(loops(draw(kinds), upper, body))}\nreturn %r : {T} }}"
    flags = {
        "same": [],
        "eliminate": ["--eliminate-empty-tensors"],
        "bufferize": ["--eliminate-empty-tensors", BUFFERIZE],
    }
    changed = draw(mutated(source)) if way != "bufferize" else source
    target = Program.named("upstream", 60).run(ir.Source(changed), flags[way])
    return source, draw(mutated(target)) if all(f"%c{k} =" in target for k in "012") else target


def test_a_proof_for_every_trip_count_survives_unrolling():
    seen = Counter()

    @settings(max_examples=settings.default.max_examples // 2, phases=[Phase.generate])
    @given(pairs())
    def check(texts):
        pair = Pair(*(ir.parse(text).functions["@f"] for text in texts))
        proof = Prover(pair, sliceproof.Options()).for_every_trip_count()
        plain = Prover(pair, sliceproof.Options()).unrolled(4, Budget(30))
        seen[proof and proof.verdict, plain.result.verdict] += 1
        assert not (proof and plain.result.verdict == "refuted")

    check()
    assert sum(count for (proof, _), count in seen.items() if proof == "proved") > seen.total() / 4
    assert seen[None, "refuted"] > seen.total() / 8
