"""The pool by itself, on jobs whose answers are plain numbers."""

import os
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import pytest

from sliceproof.workers.jobs import Plan, Subject, Task
from sliceproof.workers.pool import Pool
from sliceproof.workers.worker import Terms

TERMS = Terms(seconds=60, mebibytes=1024, prepare=lambda: None, explain=lambda error: type(error).__name__)


def answer(number, secure):
    """0 raises, and a negative number dies once it has secured its opposite."""
    if number < 0:
        secure(-number)
        os._exit(3)
    return 12 // number


@dataclass(frozen=True)
class Numbers:
    numbers: tuple[int, ...] | None

    def subjects(self):
        return [Subject("unplanned")]

    def plan(self):
        return Plan([Task(Subject(str(number)), partial(answer, number)) for number in self.numbers])


class RecursionLimit:
    def plan(self):
        return Plan([Task.simple(Subject(""), sys.getrecursionlimit)])


def outcomes(*jobs, progress=None):
    by_job = Pool(jobs, 2, TERMS, progress).outcomes()
    return [[(each.subject.file, each.answer, each.failure) for each in job] for job in by_job]


def test_outcomes_come_by_job_and_a_failure_costs_one():
    assert outcomes(Numbers((1, 0, -5, 2)), Numbers(()), Numbers(None), Numbers((3,))) == [
        [("1", 12, None), ("0", None, "ZeroDivisionError"), ("-5", 5, "Died"), ("2", 6, None)],
        [],
        [("unplanned", None, "TypeError")],
        [("3", 4, None)],
    ]


def test_progress_counts_tasks_once_they_are_planned():
    seen = []
    outcomes(Numbers((1, 2, 3)), Numbers((4,)), progress=lambda *counts: seen.append(counts))
    assert seen[-1] == (4, 4) and all(done <= known for done, known in seen)


def test_a_worker_may_recurse_deeply_and_its_parent_is_left_alone():
    before = sys.getrecursionlimit()
    [[(_, limit, _)]] = outcomes(RecursionLimit())
    assert limit >= 200_000 and sys.getrecursionlimit() == before


def test_a_job_whose_worker_died_does_not_hold_back_the_report_until_all_others_are_done():
    seen = []
    jobs = [Numbers((-5, 2)), Numbers((1,)), Numbers((3,))]
    with closing(Pool(jobs, 1, TERMS, lambda done, known: seen.append(done)).outcomes()) as by_job:
        assert [each.answer for each in next(by_job)] == [5, 6]
    assert seen[-1] == 2


class ProcessIds:
    def plan(self):
        return Plan([Task.simple(Subject(""), os.getpid)] * 3)


@pytest.mark.parametrize(("seconds", "workers"), [(-1, 3), (1000, 1)])
def test_a_worker_is_replaced_after_a_long_task(monkeypatch, seconds, workers):
    monkeypatch.setattr("sliceproof.workers.worker._WEARING_SECONDS", seconds)
    monkeypatch.setattr("sliceproof.workers.worker._PLANS_WORTH", -1)
    assert len({each.answer for job in Pool([ProcessIds()], 1, TERMS, None).outcomes() for each in job}) == workers
