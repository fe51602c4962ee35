"""Pairs of small loop programs, some right and some wrong."""

import re

from sliceproof.native.excerpt import top_level_text
from sliceproof.passes.programs import Program
from sliceproof_spec import ir

T, TILE = "tensor<8xi8>", "tensor<2xi8>"
HEAD = f"""func.func @f(%a: {T}, %d: {T}, %m: memref<8xi8>, %x: i8, %n: index, %go: i1) -> {T} {{
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c4 = arith.constant 4 : index
"""
OFFSETS = ["%i", "%twice", "%twice", "%c0", "%c2"]
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"


EXTRAS = ["", "", "", '"test.see"(%x) : (i8) -> ()', 'cf.assert %go, "stop"', "memref.store %x, %m[%i] : memref<8xi8>"]
KINDS = ["for", "for", "forall", "nest"]
FLAGS = {"same": [], "eliminate": ["--eliminate-empty-tensors"], "bufferize": ["--eliminate-empty-tensors", BUFFERIZE]}


def _tile(choices):
    """Ops that compute %tile in an iteration that carries %acc."""
    choose = choices.choose
    return f"""%twice = arith.muli %i, %c2 : index
    %in = tensor.extract_slice {choose(["%a", "%acc"])}[{choose(OFFSETS)}] [2] [1] : {T} to {TILE}
    %out = tensor.extract_slice %acc[{choose(OFFSETS)}] [2] [1] : {T} to {TILE}
    %e = tensor.empty() : {TILE}
    {choose(EXTRAS)}
    %tile = linalg.add ins(%in, {choose(["%in", "%out"])} : {TILE}, {TILE}) outs({choose(["%e", "%in", "%out"])} : {TILE}) -> {TILE}"""


def _loop(choices, upper, body):
    kind, slice = choices.choose(KINDS), f"%tile into %acc[{choices.choose(OFFSETS)}] [2] [1] : {TILE} into {T}"
    if kind == "forall":
        return f"scf.forall (%i) in ({upper}) shared_outs(%acc = %d) -> {T} {{\n{body}\nscf.forall.in_parallel {{ tensor.parallel_insert_slice {slice} }} }}"
    loop = f"scf.for %i = %c0 to {upper} step %c1 iter_args(%acc = INIT) -> {T} {{\n{body}\n%u = tensor.insert_slice {slice}\nscf.yield %u : {T} }}"
    if kind == "for":
        return loop.replace("INIT", "%d")
    return f"scf.for %j = %c0 to %c2 step %c1 iter_args(%outer = %d) -> {T} {{\n%inner = {loop.replace('INIT', '%outer')}\nscf.yield %inner : {T} }}"


def mutated(choices, text):
    """With one use of an index replaced by another."""
    uses = list(re.finditer(r"(?<=[\[ ])(%c[0124]|%i|%twice|%arg\d+)(?=\]| step| to)", text))
    constants = [name for name in ("%c0", "%c1", "%c2") if f"{name} =" in text]
    if not (uses and constants):
        return text
    use = choices.choose(uses)
    others = [name for name in constants if name != use[0] and f"{name} =" in text[: use.start()]] or [use[0]]
    return text[: use.start()] + choices.choose(others) + text[use.end() :]


def _function(loop):
    return f"{HEAD}%r = {loop}\nreturn %r : {T} }}"


def near_pair(choices, ways=("same", "eliminate", "bufferize", "bufferize", "whole", "other")):
    """Two programs that are much alike. The second often refines the first."""
    upper, body = choices.choose(["%n", "%c4"]), _tile(choices)
    source = _function(_loop(choices, upper, body))
    way = choices.choose(ways)
    if way == "whole":
        whole = _function(f"linalg.add ins(%a, %a : {T}, {T}) outs(%d : {T}) -> {T}")
        return choices.choose([(source, whole), (whole, source)])
    if way == "other":
        return source, _function(_loop(choices, upper, body))
    output = Program.named("upstream", 60).output(ir.Source(source), FLAGS[way])
    return source, top_level_text(ir.parse(output).op.body.ops)  # in the custom form, which `mutated` reads
