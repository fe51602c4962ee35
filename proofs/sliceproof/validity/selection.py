"""Finds the programs that the user names."""

from collections.abc import Sequence

from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS

from ..options import Options
from .cases import labels_of, rule_programs
from .derived import Derivation
from .programs import InvalidProgram
from .subjects import SUBJECTS


def find_programs(rules: Sequence[str], examples: Sequence[ir.Source], options: Options) -> list[InvalidProgram]:
    """For these labels, families, ops or dialects; with none, for all. Those of one label are together."""

    def is_wanted(*names: str) -> bool:
        return not rules or any(name in rules or _family(name) in rules for name in names)

    derivation = Derivation(examples, options)
    for name in filter(is_wanted, derivation.ops_without_seed):
        remedy = "give a file that uses it with --examples, or name one in the plugin with define(..., examples=FILE)"
        raise ir.InputError(ir.Location(name), f"there is no instance of this op to start from; {remedy}")
    labels = {label for subject in SUBJECTS.values() for label in labels_of(subject)}.union(*derivation.labels.values())
    names = {*labels, *SEMANTICS, *(seed.op.name for seed in derivation.labels)}
    for rule in rules:
        if rule not in names and rule not in map(_family, names):
            families = ", ".join(sorted(set(map(_family, labels))))
            remedy = f"give a label, an op that has an instance (see --examples), a dialect, or one of {families}"
            raise ir.InputError(ir.Location(rule), f"no such validity rule; {remedy}")
    by_label: dict[str, list[InvalidProgram]] = {}
    for program in (*rule_programs(is_wanted), *derivation.programs(is_wanted)):
        by_label.setdefault(program.label, []).append(program)
    return [program for programs in by_label.values() for program in programs]


def _family(name: str) -> str:
    return name.partition(".")[0]
