"""The grammar of random programs. Each production is a function, and none knows of any pass's faults."""

from .builder import Program
from .programs import Focus, focus_for, generate
from .schedules import Schedule, schedule

__all__ = ["Focus", "Program", "Schedule", "focus_for", "generate", "schedule"]
