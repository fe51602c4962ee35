"""The `op-encodings` directive: splices the definition of each op of some dialects from the specification's source."""

import inspect
from collections import defaultdict

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from sliceproof_spec.ops.registry import DEFINITIONS


class OpEncodings(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        names = defaultdict(list)
        for name, definition in DEFINITIONS.items():
            if definition.__module__.rpartition(".")[2] in self.arguments[0].split():
                names[definition].append(name)
        spliced: list[nodes.Node] = []
        for definition, ops in names.items():
            source = inspect.getsource(definition)
            source = source[source.index("def ") :]
            spliced += [nodes.rubric(text=", ".join(ops)), nodes.literal_block(source, source, language="python")]
        return spliced


def setup(app: Sphinx) -> None:
    app.add_directive("op-encodings", OpEncodings)
