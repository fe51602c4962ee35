"""The form of a case: two bodies of one function, a certificate, and what the kernel says. That is model-labelled."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import structs

from sliceproof.kernel.certificate import Certificate, Dataflow, Site, Step
from sliceproof.kernel.solver import Budget
from sliceproof.kernel.theorem import Theorem, Unproved, check
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
from tests.conformance.verdicts.table import Rewrite

PROVED = "proved"
T4, T2, T1, M4, M2, M1 = (f"{kind}<{size}xi8>" for kind in ("tensor", "memref") for size in (4, 2, 1))
DIVIDE = "%quotient = arith.divui %a, %b : i8"
_SCALARS = "%a: i8, %b: i8, %c: i1, %n: index, %k: index"
_CONSTANTS = "%c2 = arith.constant 2 : index %c3 = arith.constant 3 : index %true = arith.constant true"
_TAKES_A_STEP = ("scf.for", "scf.forall", "scf.parallel", "scf.while", "linalg.generic")


@dataclass(frozen=True)
class Attempt:
    name: str
    outcome: str
    """`PROVED`, or a part of the name of the first obligation that fails."""
    source: str
    """As in a `Rewrite`. It may also use `_SCALARS` and `_CONSTANTS`."""
    target: str
    source_steps: Sequence[Step | None] = ()
    """For its loops and `linalg.generic`s, in the order in which they end. A partner is a position here, as text."""
    target_steps: Sequence[Step | None] = ()
    parameters: str = ""
    in_target: tuple[str, str] = ("", "")
    settings: Certificate = field(default_factory=Certificate)
    reassociate: bool = False

    @property
    def rewrite(self) -> Rewrite:
        parameters = ", ".join(filter(None, (_SCALARS, self.parameters)))
        bodies = (f"{_CONSTANTS} {body}" for body in (self.source, self.target))
        return Rewrite(self.name, self.outcome, parameters, *bodies, in_target=self.in_target)

    def checked(self) -> Theorem | Unproved:
        pair = Pair(*(ir.parse(text).functions["@f"] for text in self.rewrite.texts), reassociate=self.reassociate)
        olds, news = _sites("source", pair.source), _sites("target", pair.target)
        steps = {
            site: _with_sites(step, olds)
            for site, step in (*zip(olds, self.source_steps), *zip(news, self.target_steps))
            if step is not None
        }
        return check(pair, structs.replace(self.settings, steps=steps), Budget(60))


def _with_sites(step: Step, sites: list[Site]) -> Step:
    if isinstance(step, Dataflow):
        matches = tuple(structs.replace(each, nest=sites[int(each.nest)]) for each in step.matches)
        return structs.replace(step, matches=matches)
    return structs.replace(step, partner=sites[int(step.partner)]) if getattr(step, "partner", None) else step


def _sites(program: str, function: ir.Op) -> list[Site]:
    ops = enumerate(ir.reachable_ops(function))
    return [f"{program} {number} {op.name}" for number, op in ops if op.name in _TAKES_A_STEP]


def repeated(body: str, upper: str = "%n", counter: str = "%i") -> str:
    return f"scf.for {counter} = %c0 to {upper} step %c1 {{ {body} }}"


def carrying(body: str, init: str = "%zero", type: str = "i8", upper: str = "%n") -> str:
    """`%r`, from a body that makes `%y` of `%x`."""
    return (
        f"%r = scf.for %i = %c0 to {upper} step %c1 iter_args(%x = {init}) -> {type} {{ {body} scf.yield %y : {type} }}"
    )


def element(of: str, at: str, type: str = T4) -> str:
    """Returns it."""
    return (
        f"%element = {'memref.load' if 'memref' in type else 'tensor.extract'} {of}[{at}] : {type} return %element : i8"
    )


def store(value: str, into: str, at: str = "%c0", type: str = M4) -> str:
    return f"memref.store {value}, {into}[{at}] : {type} "


def when(condition: str, body: str) -> str:
    return f"scf.if {condition} {{ {body} }}"
