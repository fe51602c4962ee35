// Packing what was just unpacked, in the same layout, gives the packed tensor back. The unpack must drop nothing, or
// the pack would put its own padding value there.
// MLIR: PackOp::canonicalize (--canonicalize)

func.func @src(%t: tensor<?x?x4xf32>, %plain: tensor<?x?xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %plain, %c1 : tensor<?x?xf32>
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the unpack drops no padding"
  %u = linalg.unpack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %plain : tensor<?x?x4xf32> -> tensor<?x?xf32>
  %r = linalg.pack %u padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %plain: tensor<?x?xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32> {
  return %t : tensor<?x?x4xf32>
}
