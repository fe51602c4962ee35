"""The load and store ops of the acme dialect, at every rank and element type."""

from sliceproof import plugin, subsets


def load(state, op):
    return state.read(op.operands[0])


def store(state, op):
    state.write(op.operands[1], state.read(op.operands[0]))


plugin.define("acme.load", encode=load, interpret=load, examples="kernel.mlir")
plugin.define("acme.store", encode=store, interpret=store, examples="kernel.mlir")


@subsets.register("acme.store")
class Store(subsets.WholeInsertion):
    """What a store is about to overwrite is a load of its buffer."""

    def subset_extraction_type(self):
        return self.source_operand.value.type

    def build_subset_extraction(self, before, located_at):
        type = self.subset_extraction_type()
        return subsets.build("acme.load", [self.tensor_container], [type], before=before, located_at=located_at).result
