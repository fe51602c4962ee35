"""Encodings of loops that hold for every trip count.

Each gives a source that is at least as defined as the real one, and a target that is at most as defined. So they can
prove refinement, but a model of one means nothing.
"""

from .closed_form import ClosedForms
from .induction import Induction
from .support import LoopMethod, NotApplicable

__all__ = ["ClosedForms", "Induction", "LoopMethod", "NotApplicable"]
