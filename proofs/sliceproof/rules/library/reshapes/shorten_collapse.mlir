// Joining three dimensions and splitting off the last again is joining the first two.
// MLIR: ComposeExpandOfCollapseOp (--canonicalize)

func.func @src(%t: tensor<?x?x2x3xf32> {sliceproof.single = [1, 2, 3]}, %before: index,
    %n: index) -> tensor<?x?x3xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.collapse_shape %t [[0], [1, 2, 3]] : tensor<?x?x2x3xf32> into tensor<?x?xf32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [%before, %n, 3] : tensor<?x?xf32> into tensor<?x?x3xf32>
  return %r : tensor<?x?x3xf32>
}

func.func @tgt(%t: tensor<?x?x2x3xf32>, %before: index, %n: index) -> tensor<?x?x3xf32> {
  %r = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<?x?x2x3xf32> into tensor<?x?x3xf32>
  return %r : tensor<?x?x3xf32>
}
