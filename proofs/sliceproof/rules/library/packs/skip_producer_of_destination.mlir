// An unpack overwrites all of its destination. So if an op such as a fill made that, the op's init will do.
// MLIR: UnPackOp::canonicalize (--canonicalize)

func.func @src(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %x: f32) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : f32) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %u : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %x: f32) -> tensor<?x?xf32> {
  %r = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
