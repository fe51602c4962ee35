// A collapse and an expansion of different dimensions commute.
// MLIR: BubbleUpExpandThroughParallelCollapse (--test-tensor-transform-patterns=test-expand-shape-bubbling)

func.func @src(%t: tensor<?x2x?x?xf32> {sliceproof.single = [0, 1, 3]}, %joined: index, %between: index,
    %n: index) -> tensor<?x?x?x3xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.collapse_shape %t [[0, 1], [2], [3]] : tensor<?x2x?x?xf32> into tensor<?x?x?xf32>
  %r = tensor.expand_shape %u [[0], [1], [2, 3]] output_shape [%joined, %between, %n, 3]
      : tensor<?x?x?xf32> into tensor<?x?x?x3xf32>
  return %r : tensor<?x?x?x3xf32>
}

func.func @tgt(%t: tensor<?x2x?x?xf32>, %joined: index, %between: index, %n: index) -> tensor<?x?x?x3xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %t, %c0 : tensor<?x2x?x?xf32>
  %u = tensor.expand_shape %t [[0], [1], [2], [3, 4]] output_shape [%rows, 2, %between, %n, 3]
      : tensor<?x2x?x?xf32> into tensor<?x2x?x?x3xf32>
  %r = tensor.collapse_shape %u [[0, 1], [2], [3], [4]] : tensor<?x2x?x?x3xf32> into tensor<?x?x?x3xf32>
  return %r : tensor<?x?x?x3xf32>
}
