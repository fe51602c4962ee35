"""Run a function on concrete inputs, tracking undef, undefined behaviour and loans.

Written from the prose of the specification. It shares no semantics with the SMT encoding, so each checks the other.
"""

from .arrays import Array
from .execution import execute
from .forms import JSON, from_json, to_json
from .limits import MAX_ELEMENTS, MAX_STEPS, Budget
from .outcome import Allocation, Effect, Execution, Interference, Observed, Oracle
