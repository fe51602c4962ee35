"""`--eliminate-empty-tensors`: compute a value in the place where it will be inserted."""

from .candidate import Candidate, Guard
from .driver import GUARDS, eliminate_empty_tensors
