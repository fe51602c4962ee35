// An unpack can drop the end of its result itself, in place of a slice. It cannot drop a whole tile, nor anything of a
// dimension that is not tiled.
// MLIR: FoldUnpackWithExtractSliceOp (--test-linalg-transform-patterns=test-fold-into-pack-and-unpack)

func.func @src(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %n: index, %m: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?x4xf32>
  %tiles = tensor.dim %t, %c1 : tensor<?x?x4xf32>
  %whole = arith.cmpi eq, %n, %rows : index
  cf.assert %whole, "the slice keeps the dimensions that are not tiled"
  %kept = arith.ceildivsi %m, %c4 : index
  %every = arith.cmpi eq, %kept, %tiles : index
  cf.assert %every, "the slice reaches into the last tile"
  %u = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  %r = tensor.extract_slice %u[0, 0] [%n, %m] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %n: index, %m: index) -> tensor<?x?xf32> {
  %e = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
