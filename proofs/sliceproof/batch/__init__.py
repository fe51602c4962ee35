"""Runs jobs side by side, each in a process whose hang or crash costs one result."""

from .groups import Group, run_groups
from .jobs import Failure, Job, Plan, Subject, Task
from .launching import PastLimit, launch
from .limits import heartbeat
from .running import run_jobs
from .scratch import Scratch, scratch_folder
from .securing import secure
from .watching import watched_by

__all__ = [
    "Failure",
    "Group",
    "Job",
    "PastLimit",
    "Plan",
    "Scratch",
    "Subject",
    "Task",
    "heartbeat",
    "launch",
    "run_groups",
    "run_jobs",
    "scratch_folder",
    "secure",
    "watched_by",
]
