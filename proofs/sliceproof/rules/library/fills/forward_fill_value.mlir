// Every element of a fill is the fill value.
// MLIR: FoldFillWithTensorExtract (--canonicalize)

func.func @src(%d: tensor<?xf32>, %i: index, %x: f32) -> f32
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.extract %u[%i] : tensor<?xf32>
  return %r : f32
}

func.func @tgt(%d: tensor<?xf32>, %i: index, %x: f32) -> f32 {
  return %x : f32
}
