"""The analyses of one module, made together because they build on each other."""

from sliceproof_spec import ir

from .buffers import Buffers
from .calls import CallGraph
from .control import Control
from .equivalence import Equivalences
from .indices import IndexForms
from .loans import Loans


class Facts:
    def __init__(self, module: ir.Module) -> None:
        self.ops = list(module.op.walk())
        self.positions = {op: position for position, op in enumerate(self.ops)}
        self.calls = CallGraph(self.ops)
        self.forms = IndexForms()
        self.equivalences = Equivalences(self.calls)
        self.control = Control(self.calls, self.forms)
        self.buffers = Buffers(self.calls, self.control)
        self.loans = Loans(self.ops, self.calls)
