// A reshaped fill is a fill of the reshaped init.
// MLIR: FoldFillWithTensorReshape (--canonicalize)

func.func @src(%d: tensor<?x?x?x?xf32> {sliceproof.single = [1, 2]}, %x: f32) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : f32) outs(%d : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2], [3]] : tensor<?x?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%d: tensor<?x?x?x?xf32>, %x: f32) -> tensor<?x?x?xf32> {
  %u = tensor.collapse_shape %d [[0], [1, 2], [3]] : tensor<?x?x?x?xf32> into tensor<?x?x?xf32>
  %r = linalg.fill ins(%x : f32) outs(%u : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
