// Unpacking what was just packed, in the same layout, gives the plain tensor back. The destination must have that
// tensor's size, since an unpack may drop the end of the last tile.
// MLIR: UnPackOp::canonicalize (--canonicalize)

func.func @src(%t: tensor<?x?xf32>, %packed: tensor<?x?x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c1 : tensor<?x?xf32>
  %m = tensor.dim %d, %c1 : tensor<?x?xf32>
  %same = arith.cmpi eq, %n, %m : index
  cf.assert %same, "the destination has the size of the source"
  %u = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %packed : tensor<?x?xf32> -> tensor<?x?x4xf32>
  %r = linalg.unpack %u outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %packed: tensor<?x?x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %t : tensor<?x?xf32>
}
