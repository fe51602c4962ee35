// A pack needs no padding value if all its tiles are full.
// MLIR: PackOp::canonicalize (--canonicalize)

func.func @src(%t: tensor<?x?xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c1 : tensor<?x?xf32>
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the tile divides the size"
  %r = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32> {
  %r = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}
