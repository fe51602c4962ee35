// A reshaped empty tensor is an empty tensor of the new shape. The insertion stands for a use of it.
// MLIR: FoldEmptyTensorWithReshapeOp (transform.apply_patterns.tensor.fold_tensor_empty)

func.func @src(%before: index, %size: index {sliceproof.single}, %n: index,
    %d: tensor<?x?x4xf32> {sliceproof.single = [1, 2]}) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%before, %size) : tensor<?x?xf32>
  %u = tensor.expand_shape %e [[0], [1, 2]] output_shape [%before, %n, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  %r = tensor.insert_slice %u into %d[0, 0, 0] [%before, %n, 4] [1, 1, 1] : tensor<?x?x4xf32> into tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%before: index, %size: index, %n: index, %d: tensor<?x?x4xf32>) -> tensor<?x?x4xf32> {
  %u = tensor.empty(%before, %n) : tensor<?x?x4xf32>
  %r = tensor.insert_slice %u into %d[0, 0, 0] [%before, %n, 4] [1, 1, 1] : tensor<?x?x4xf32> into tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}
