// Splitting a dimension in three and joining two of the parts is splitting it in two.
// MLIR: ComposeCollapseOfExpandOp (--canonicalize)

func.func @src(%t: tensor<?x?xf32> {sliceproof.single = [1]}, %before: index, %n: index) -> tensor<?x?x6xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.expand_shape %t [[0], [1, 2, 3]] output_shape [%before, %n, 2, 3]
      : tensor<?x?xf32> into tensor<?x?x2x3xf32>
  %r = tensor.collapse_shape %u [[0], [1], [2, 3]] : tensor<?x?x2x3xf32> into tensor<?x?x6xf32>
  return %r : tensor<?x?x6xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %before: index, %n: index) -> tensor<?x?x6xf32> {
  %r = tensor.expand_shape %t [[0], [1, 2]] output_shape [%before, %n, 6] : tensor<?x?xf32> into tensor<?x?x6xf32>
  return %r : tensor<?x?x6xf32>
}
