"""For each op on scalable vectors, a program with a right twin and a wrong one. The verdicts are model-labelled."""

import re
from dataclasses import dataclass

from tests.conformance.boundaries.vectorized import contraction
from tests.conformance.verdicts.table import Rewrite

V, W, B, STEPS = "vector<[2]xi8>", "vector<[4]xi8>", "vector<[2]xi1>", "vector<[2]xindex>"
ROWS, COLUMNS, ROW = "vector<2x[2]xi8>", "vector<[2]x2xi8>", "vector<1x[2]xi8>"
M, T = "memref<?xi8>", "tensor<?xi8>"
LENGTH = "%c2 = arith.constant 2 : index %s = vector.vscale %n = arith.muli %s, %c2 : index"


@dataclass(frozen=True)
class Twins:
    name: str
    parameters: str
    result: str
    """The type of `%r`, which each body defines; or empty."""
    source: str
    """It may use `%n`, the length of `V`. `#2` is a number in an attribute that counts in multiples of vscale."""
    right: str
    wrong: str
    shows_at: int = 2
    """The least vscale at which the wrong twin is wrong. Most of them take a scalable size for a fixed one."""

    def texts(self, target: str, vscale: int | None = None) -> tuple[str, str]:
        """With a vscale, the instance whose vectors have a fixed size."""
        ending = f" return %r : {self.result}" if self.result else ""
        rewrite = Rewrite(self.name, "", self.parameters, *(f"{LENGTH} {x}{ending}" for x in (self.source, target)))
        source, target = (_instance(x, vscale) if vscale else re.sub(r"#(\d)", r"\1", x) for x in rewrite.texts)
        return source, target


def _instance(text: str, vscale: int) -> str:
    text = re.sub(r"(?<=[<x])\[(\d+)\](?=x)|#(\d+)", lambda size: str(int(size[1] or size[2]) * vscale), text)
    text = text.replace("vector.vscale", f"arith.constant {vscale} : index")
    inserted = r"vector.insert_strided_slice \1 {offsets = [\2], strides = [1]}"
    text = re.sub(r"vector.scalable.insert (%\w+, %\w+)\[(\d+)\]", inserted, text)
    extracted = r"vector.extract_strided_slice \1 {offsets = [\2], sizes = [\4], strides = [1]} : \5 to \3"
    return re.sub(r"vector.scalable.extract (%\w+)\[(\d+)\] : (vector<(\d+)xi8>) from (\S+)", extracted, text)


def _lane(vector: str, index: str, type: str = V) -> str:
    return f"%r = vector.extract {vector}[{index}] : i8 from {type}"


def _mask(bound: str) -> str:
    return f"%mask = vector.create_mask {bound} : {B}"


LAST = "%last = arith.subi %n, %c1 : index"
SPLAT = f"%xs = vector.broadcast %x : i8 to {V}"
JOINED = f"%e = ub.poison : {W} %h = vector.scalable.insert %v, %e[#0] : {V} into {W} %j = vector.scalable.insert %w, %h[#2] : {V} into {W}"
READ = f"vector.transfer_read %m[%i], %x, %mask : {M}, {V}"
MASKED_LOAD = f"%r = vector.maskedload %m[%i], %mask, %xs : {M}, {B}, {V} into {V}"
MASKED_STORE = f"vector.maskedstore %m[%i], %mask, %v : {M}, {B}, {V}"
BOTH_ROWS = f"%a = vector.extract %g[0] : {V} from {ROWS} %b = vector.extract %g[1] : {V} from {ROWS}"
SUM = f"vector.reduction <add>, %v, %x : {V} into i8"

# fmt: off
TWINS = [
    Twins("vscale", "", "i1", "%r = arith.cmpi sge, %n, %c2 : index", "%r = arith.constant true", "%r = arith.cmpi eq, %n, %c2 : index"),
    Twins("a splat constant", "", "i8", f"%k = arith.constant dense<0> : {V} {LAST} {_lane('%k', '%last')}", "%r = arith.constant 0 : i8", f"%k = arith.constant dense<0> : {V} {_lane('%k', '%n')}", 1),
    Twins("constant_mask", "", B, f"%r = vector.constant_mask [#2] : {B}", f"%r = vector.create_mask %n : {B}", f"%r = vector.create_mask %c2 : {B}"),
    Twins("step", "%i: index", B, f"%r = vector.create_mask %i : {B}", f"%a = vector.step : {STEPS} %b = vector.broadcast %i : index to {STEPS} %r = arith.cmpi slt, %a, %b : {STEPS}", f"%k = arith.minsi %i, %c2 : index %r = vector.create_mask %k : {B}"),
    Twins("extract", f"%v: {V}, %i: index", "i8", _lane("%v", "%i"), f"{LAST} %k = arith.minsi %i, %last : index {_lane('%v', '%k')}", f"%k = arith.minsi %i, %c1 : index {_lane('%v', '%k')}"),
    Twins("insert", f"%v: {V}, %x: i8", "i8", f"{LAST} %u = vector.insert %x, %v[%last] : i8 into {V} {_lane('%u', '%last')}", "%r = arith.addi %x, %zero : i8", f"{LAST} %u = vector.insert %x, %v[1] : i8 into {V} {_lane('%u', '%last')}"),
    Twins("a unit that scales", "%v: vector<[1]xi8>", "vector<2x[1]xi8>", "%r = vector.broadcast %v : vector<[1]xi8> to vector<2x[1]xi8>", "%u = vector.shape_cast %v : vector<[1]xi8> to vector<1x[1]xi8> %r = vector.broadcast %u : vector<1x[1]xi8> to vector<2x[1]xi8>",
          f"{_lane('%v', '0', 'vector<[1]xi8>').replace('%r', '%x')} %r = vector.broadcast %x : i8 to vector<2x[1]xi8>"),
    Twins("transpose", f"%v: {V}", COLUMNS, f"%g = vector.broadcast %v : {V} to {ROWS} %r = vector.transpose %g, [1, 0] : {ROWS} to {COLUMNS}", f"%g = vector.shape_cast %v : {V} to vector<[2]x1xi8> %r = vector.broadcast %g : vector<[2]x1xi8> to {COLUMNS}",
          f"%g = vector.broadcast %v : {V} to {ROWS} %r = vector.shape_cast %g : {ROWS} to {COLUMNS}", 1),
    Twins("shape_cast", f"%g: {ROWS}", V, f"%f = vector.shape_cast %g : {ROWS} to {W} %r = vector.scalable.extract %f[#2] : {V} from {W}", f"%r = vector.extract %g[1] : {V} from {ROWS}", f"%r = vector.extract %g[0] : {V} from {ROWS}", 1),
    Twins("scalable.insert", f"%v: {V}, %w: {V}", "i8", f"{JOINED} {_lane('%j', '%n', W)}", _lane("%w", "0"), f"{JOINED} {_lane('%j', '2', W)}"),
    Twins("a fixed piece", f"%v: {W}", "i8", f"%p = vector.scalable.extract %v[2] : vector<2xi8> from {W} {_lane('%p', '0', 'vector<2xi8>')}", _lane("%v", "2", W), _lane("%v", "%n", W)),
    Twins("strided slices", f"%g: {ROWS}", ROWS, f"%p = vector.extract_strided_slice %g {{offsets = [1, 0], sizes = [1, #2], strides = [1, 1]}} : {ROWS} to {ROW} %r = vector.insert_strided_slice %p, %g {{offsets = [0, 0], strides = [1, 1]}} : {ROW} into {ROWS}",
          f"{BOTH_ROWS} %r = vector.broadcast %b : {V} to {ROWS}", f"{BOTH_ROWS} %r = vector.broadcast %a : {V} to {ROWS}", 1),
    Twins("interleave", f"%v: {V}, %w: {V}", V, f"%j = vector.interleave %v, %w : {V} -> {W} %q, %r = vector.deinterleave %j : {W} -> {V}", f"%r = vector.broadcast %w : {V} to {V}", f"%j = vector.interleave %v, %w : {V} -> {W} %r = vector.scalable.extract %j[#2] : {V} from {W}", 1),
    Twins("bitcast", "%v: vector<[2]xi16>", V, f"%j = vector.bitcast %v : vector<[2]xi16> to {W} %r, %q = vector.deinterleave %j : {W} -> {V}", f"%r = arith.trunci %v : vector<[2]xi16> to {V}", f"%j = vector.bitcast %v : vector<[2]xi16> to {W} %q, %r = vector.deinterleave %j : {W} -> {V}", 1),
    Twins("select", f"%v: {V}, %w: {V}", V, f"%r = arith.addi %v, %w : {V}", f"{_mask('%n')} %a = arith.addi %w, %v : {V} %r = arith.select %mask, %a, %v : {B}, {V}", f"{_mask('%c2')} %a = arith.addi %w, %v : {V} %r = arith.select %mask, %a, %v : {B}, {V}"),
    Twins("transfer_read", f"%m: {M}, %i: index, %x: i8", V, f"%r = vector.transfer_read %m[%i], %x : {M}, {V}", f"%d = memref.dim %m, %c0 : {M} %k = arith.subi %d, %i : index {_mask('%k')} {SPLAT} {MASKED_LOAD}", f"{_mask('%c2')} %r = {READ}"),
    Twins("transfer_write", f"%t: {T}, %v: {V}", T, f"%r = vector.transfer_write %v, %t[%c0] : {V}, {T}", f"{_mask('%n')} %r = vector.transfer_write %v, %t[%c0], %mask : {V}, {T}", f"{_mask('%c2')} %r = vector.transfer_write %v, %t[%c0], %mask : {V}, {T}"),
    Twins("load", f"%m: {M}, %i: index, %x: i8", V, f"%r = vector.load %m[%i] : {M}, {V}", f"{_mask('%n')} {SPLAT} {MASKED_LOAD}", f"{_mask('%c2')} {SPLAT} {MASKED_LOAD}"),
    Twins("store", f"%m: {M}, %i: index, %v: {V}", "", f"vector.store %v, %m[%i] : {M}, {V}", f"{_mask('%n')} {MASKED_STORE}", f"{_mask('%c2')} {MASKED_STORE}"),
    Twins("gather", f"%m: {M}, %i: index, %x: i8", V, f"%r = vector.load %m[%i] : {M}, {V}", *(f"{_mask(bound)} {SPLAT} %k = vector.step : {STEPS} %r = vector.gather %m[%i] [%k], %mask, %xs : {M}, {STEPS}, {B}, {V} into {V}" for bound in ("%n", "%c2"))),
    Twins("outerproduct", f"%v: {V}, %w: {V}, %x: i8", V, f"%r = vector.outerproduct %v, %x, %w : {V}, i8", f"{SPLAT} %p = arith.muli %v, %xs : {V} %r = arith.addi %w, %p : {V}", f"{_mask('%c2')} %r = vector.mask %mask {{ vector.outerproduct %v, %x, %w : {V}, i8 }} : {B} -> {V}"),
    Twins("reduction", f"%v: {V}, %x: i8", "i8", f"%r = {SUM}", f"%r = vector.multi_reduction <add>, %v, %x [0] : {V} to i8", f"{_mask('%c2')} %r = vector.mask %mask {{ {SUM} }} : {B} -> i8"),
    Twins("contract", f"%v: {V}, %w: {V}, %x: i8", "i8", f"%r = {contraction('k', 'k', 'k', '')} %v, %w, %x : {V}, {V} into i8", f"%p = arith.muli %v, %w : {V} %r = vector.reduction <add>, %p, %x : {V} into i8", f"%r = {SUM}", 1),
    Twins("multi_reduction", f"%g: {ROWS}, %v: {V}", V, f"%r = vector.multi_reduction <add>, %g, %v [0] : {ROWS} to {V}", f"{BOTH_ROWS} %p = arith.addi %v, %a : {V} %r = arith.addi %p, %b : {V}", f"{BOTH_ROWS} %r = arith.addi %a, %b : {V}", 1),
    Twins("scan", f"%g: {ROWS}, %v: {V}", V, f"%q, %r = vector.scan <add>, %g, %v {{inclusive = true, reduction_dim = 0}} : {ROWS}, {V}", f"{BOTH_ROWS} %r = arith.addi %a, %b : {V}", f"{BOTH_ROWS} %r = arith.addi %a, %v : {V}", 1),
]
# fmt: on
