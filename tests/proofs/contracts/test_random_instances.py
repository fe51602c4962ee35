"""The plain models keep the contracts on instances that Hypothesis writes, with static and computed extents."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sliceproof import Source, prove_subset_model
from sliceproof_ref.subsets import InsertSlice, TransferWrite

quick = settings(max_examples=20, derandomize=True, deadline=None, database=None)

offsets = st.sampled_from(["0", "1", "4", "%o", "%next", "%twice", "%end"])
ranges = st.tuples(offsets, st.sampled_from(["1", "2", "3", "%n"]), st.sampled_from(["1", "2", "-1", "3", "%s"]))


def assert_contracts_hold(op_name, model, arguments, lines):
    text = f"""func.func @f({arguments}, %o: index, %n: index, %s: index) {{
      %next = affine.apply affine_map<(o) -> (o + 1)>(%o)
      %twice = arith.addi %o, %o : index
      %end = arith.addi %o, %n : index
      {" ".join(lines)}
      return
    }}"""
    for result in prove_subset_model(op_name, model, Source(text)):
        # A random slice may never be in bounds.
        assert result.verdict in ("proved", "vacuous"), (result, text)


@quick
@given(ranges, st.lists(ranges, min_size=3, max_size=3))
def test_slices(written, read):
    def piece(size):
        return f"tensor<{'?' if size == '%n' else size}xi8>"

    lines = [
        "tensor.insert_slice %piece into %t[{}] [{}] [{}] : {} into tensor<?xi8>".format(*written, piece(written[1]))
    ]
    lines += [
        "tensor.extract_slice %t[{}] [{}] [{}] : tensor<?xi8> to {}".format(*each, piece(each[1]))
        for each in (written, *read)
    ]
    assert_contracts_hold("tensor.insert_slice", InsertSlice, f"%piece: {piece(written[1])}, %t: tensor<?xi8>", lines)


transfers = st.tuples(
    st.booleans(),
    st.sampled_from(["%o, %o", "%o, %next", "%next, %o"]),
    st.sampled_from(["", ", %mask"]),
    st.sampled_from(["i", "j"]),
    st.sampled_from(["true", "false"]),
)


@quick
@given(st.lists(transfers, min_size=3, max_size=3))
def test_transfers(described):
    lines = []
    for number, (writes, start, mask, dim, in_bounds) in enumerate(described):
        rest = f"{mask} {{permutation_map = affine_map<(i, j) -> ({dim})>, in_bounds = [{in_bounds}]}}"
        if writes or number == 0:
            lines.append(f"vector.transfer_write %v, %t[{start}]{rest} : vector<2xi8>, tensor<?x?xi8>")
        else:
            lines.append(f"vector.transfer_read %t[{start}], %pad{rest} : tensor<?x?xi8>, vector<2xi8>")
    arguments = "%t: tensor<?x?xi8>, %v: vector<2xi8>, %mask: vector<2xi1>, %pad: i8"
    assert_contracts_hold("vector.transfer_write", TransferWrite, arguments, lines)
