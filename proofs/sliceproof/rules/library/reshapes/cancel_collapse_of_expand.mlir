// Joining the dimensions that were just split gives the tensor back.
// MLIR: foldReshapeOp (--canonicalize)

func.func @src(%t: tensor<?x?x?xf32> {sliceproof.single = [1]}, %before: index, %n: index, %m: index,
    %after: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.expand_shape %t [[0], [1, 2], [3]] output_shape [%before, %n, %m, %after]
      : tensor<?x?x?xf32> into tensor<?x?x?x?xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2], [3]] : tensor<?x?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>, %before: index, %n: index, %m: index, %after: index) -> tensor<?x?x?xf32> {
  return %t : tensor<?x?x?xf32>
}
