"""Solver-free facts about a module. Each answer errs to the safe side: "may" to true, "always" to false."""

from .facts import Facts
from .indices import IndexForms, Size
from .linear import Linear
