// A transposed fill is a fill of the transposition's init.
// MLIR: FoldFillWithTranspose (--canonicalize)

func.func @src(%t: tensor<?x?xf32>, %d: tensor<?x?xf32>, %x: f32) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.transpose ins(%u : tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<?x?xf32>, %x: f32) -> tensor<?x?xf32> {
  %r = linalg.fill ins(%x : f32) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
