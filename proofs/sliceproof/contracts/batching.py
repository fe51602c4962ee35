"""The built-in contracts, as jobs of a batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from ..options import Options
from ..results import Result
from ..workers.jobs import Plan, Subject, Task
from .claims import FILE
from .jobs import Job, contract_jobs


@dataclass(frozen=True)
class ContractGroup:
    contracts: tuple[Job, ...]
    options: Options

    def plan(self) -> Plan[Result]:
        runs = (partial(contract, self.options) for contract in self.contracts)
        return Plan([Task.simple(subject, run) for subject, run in zip(self.subjects(), runs)])

    def subjects(self) -> Sequence[Subject]:
        return [Subject(FILE, ": ".join(_words(contract))) for contract in self.contracts]


def contract_groups(options: Options) -> list[ContractGroup]:
    """The contracts of one op share work, so they go to one worker."""
    groups = groupby(contract_jobs(), key=lambda contract: _words(contract)[-1])
    return [ContractGroup(tuple(contracts), options) for _, contracts in groups]


def _words(contract: Job) -> tuple[str, ...]:
    """What tells a contract from the others, before it has run: its label and op, or else its function's name."""
    return contract.args if isinstance(contract, partial) else (contract.__name__.lstrip("_"),)
