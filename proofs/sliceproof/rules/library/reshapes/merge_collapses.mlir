// Two collapses in a row are one collapse.
// MLIR: ComposeReassociativeReshapeOps (--canonicalize)

func.func @src(%t: tensor<?x?x3x4x?xf32> {sliceproof.single = [1, 2, 3]}) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.collapse_shape %t [[0], [1, 2], [3], [4]] : tensor<?x?x3x4x?xf32> into tensor<?x?x4x?xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2], [3]] : tensor<?x?x4x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?x3x4x?xf32>) -> tensor<?x?x?xf32> {
  %r = tensor.collapse_shape %t [[0], [1, 2, 3], [4]] : tensor<?x?x3x4x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
