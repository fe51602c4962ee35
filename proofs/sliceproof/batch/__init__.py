"""Runs jobs side by side, each in a process whose hang or crash costs one result."""

from .groups import Group, run_groups
from .jobs import Failure, Job, Plan, Subject, Task
from .running import run_jobs
from .securing import secure
from .watching import watched_by

__all__ = ["Failure", "Group", "Job", "Plan", "Subject", "Task", "run_groups", "run_jobs", "secure", "watched_by"]
