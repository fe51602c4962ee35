// Writing a vector back where it was read changes nothing. Lanes past the end are read as padding, but are not written.
// MLIR: foldWAR (--canonicalize)

func.func @src(%d: tensor<?x?xf32>, %i: index, %j: index, %x: f32) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %v = vector.transfer_read %d[%i, %j], %x : tensor<?x?xf32>, vector<4xf32>
  %r = vector.transfer_write %v, %d[%i, %j] : vector<4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%d: tensor<?x?xf32>, %i: index, %j: index, %x: f32) -> tensor<?x?xf32> {
  return %d : tensor<?x?xf32>
}
