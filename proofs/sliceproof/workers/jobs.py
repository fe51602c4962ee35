"""The units of work: a job is read once, and falls into tasks that give an answer each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

Secure: TypeAlias = Callable[[T], None]
"""Puts an answer in safety, in case the task fails in the work that follows."""


@dataclass(frozen=True)
class Subject:
    """What an answer is about."""

    file: str
    function: str = ""
    line: int = 0


@dataclass(frozen=True)
class Task(Generic[T]):
    """It need not pickle, as it never leaves the process that planned it."""

    subject: Subject
    work: Callable[[Secure[T]], T]

    @classmethod
    def simple(cls, subject: Subject, work: Callable[[], T]) -> "Task[T]":
        """One that has nothing to secure."""
        return cls(subject, lambda _: work())

    def run(self) -> T:
        """In this process."""
        return self.work(lambda _: None)


@dataclass(frozen=True)
class Plan(Generic[T]):
    tasks: Sequence[Task[T]]
    shortcut: "Job[T] | None" = None
    """A job that gives the same tasks for less, for the workers that come to help."""
    parts: "Sequence[Job[T]]" = ()
    """Further jobs, for any worker. Their answers follow those of the tasks."""


class Job(Protocol[T]):
    """It pickles as plain text and numbers, so that it can run on any machine."""

    def plan(self) -> Plan[T]:
        """Read the input. Every call gives the same tasks in the same order."""

    def subjects(self) -> Sequence[Subject]:
        """What to report on if planning fails. It must not parse, since that may be what crashed."""
