// A copy of a fill is a fill of the copy's destination.
// MLIR: FoldFillWithCopy (--canonicalize)

func.func @src(%t: tensor<?xf32>, %d: tensor<?xf32>, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.copy ins(%u : tensor<?xf32>) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %r = linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
