// A pack of an empty tensor may leave its destination as it is. Padding would have a value, so the tiles must be full.
// The insertion stands for a use of the result.
// MLIR: FoldEmptyTensorWithPackOp (transform.apply_patterns.linalg.fold_pack_unpack_into_empty)

func.func @src(%n: index, %tiles: index, %packed: tensor<?x4xf32>, %d: tensor<?x4xf32>, %x: f32) -> tensor<?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the tile divides the size"
  %e = tensor.empty(%n) : tensor<?xf32>
  %u = linalg.pack %e padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %packed : tensor<?xf32> -> tensor<?x4xf32>
  %r = tensor.insert_slice %u into %d[0, 0] [%tiles, 4] [1, 1] : tensor<?x4xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

func.func @tgt(%n: index, %tiles: index, %packed: tensor<?x4xf32>, %d: tensor<?x4xf32>, %x: f32) -> tensor<?x4xf32> {
  %r = tensor.insert_slice %packed into %d[0, 0] [%tiles, 4] [1, 1] : tensor<?x4xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
