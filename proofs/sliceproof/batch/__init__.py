"""Runs jobs side by side, each in a process whose hang or crash costs one result."""

from .failures import Failure, error_about, giving
from .groups import Group, run_groups
from .running import run_jobs
