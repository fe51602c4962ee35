// A concatenation of empty tensors is one larger empty tensor. The insertion stands for a use of it.
// MLIR: FoldConcatsOfEmpty (transform.apply_patterns.tensor.fold_tensor_empty)

func.func @src(%before: index, %na: index {sliceproof.single}, %nb: index {sliceproof.single}, %after: index,
    %size: index, %d: tensor<?x?x?xf32> {sliceproof.single = [1]}) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %a = tensor.empty(%before, %na, %after) : tensor<?x?x?xf32>
  %b = tensor.empty(%before, %nb, %after) : tensor<?x?x?xf32>
  %u = tensor.concat dim(1) %a, %b : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %r = tensor.insert_slice %u into %d[0, 0, 0] [%before, %size, %after] [1, 1, 1]
      : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%before: index, %na: index, %nb: index, %after: index, %size: index,
    %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %n = arith.addi %na, %nb : index
  %u = tensor.empty(%before, %n, %after) : tensor<?x?x?xf32>
  %r = tensor.insert_slice %u into %d[0, 0, 0] [%before, %size, %after] [1, 1, 1]
      : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
