"""Chunks that a RUN line gives to one run of the program share one run here too."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sliceproof_spec import ir

from ...passes.flags import PIPE
from ...passes.programs import Program
from ...passes.splitting import Output, can_join, outputs
from ...results import Result
from ...workers.jobs import Job, Plan, Subject

_MOST_CHUNKS = 64
"""If the program hangs on one, all are run again."""
_LARGEST_CHUNK = 2**18
"""In characters. Beyond it, starting the program is the least of the cost."""

JobMaker = Callable[[ir.Source, tuple[str, ...], Output], Job[Result]]
"""From a chunk, the flags, and the program's output if that is known. It pickles."""


@dataclass(frozen=True)
class Bundle:
    """It only runs the program. Each chunk is then read in a job of its own, so that a crash costs no other."""

    chunks: Sequence[ir.Source]
    flags: tuple[str, ...]
    program: Program
    job_for: JobMaker

    def plan(self) -> Plan[Result]:
        written = outputs(self.program, self.chunks, self.flags)
        return Plan((), parts=[self.job_for(chunk, self.flags, output) for chunk, output in zip(self.chunks, written)])

    def subjects(self) -> Sequence[Subject]:
        return [subject for chunk in self.chunks for subject in self.job_for(chunk, self.flags, None).subjects()]


def bundled(
    chunks: Sequence[ir.Source], flags: tuple[str, ...], program: Program | None, job_for: JobMaker
) -> Iterator[Job[Result]]:
    """The jobs for these chunks of one file, in their order. Without a program, there is one for each."""
    for fits, alike in groupby(chunks, lambda chunk: len(chunk.text) <= _LARGEST_CHUNK and can_join(chunk)):
        neighbours = list(alike)
        for start in range(0, len(neighbours), _MOST_CHUNKS):
            some = neighbours[start : start + _MOST_CHUNKS]
            if program and fits and len(some) > 1 and PIPE not in flags:
                yield Bundle(some, flags, program, job_for)
            else:
                yield from (job_for(chunk, flags, None) for chunk in some)
