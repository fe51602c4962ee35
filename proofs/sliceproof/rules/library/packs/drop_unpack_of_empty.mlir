// An unpack of an empty tensor may leave its destination as it is. The insertion stands for a use of the result.
// MLIR: FoldEmptyTensorWithUnPackOp (transform.apply_patterns.linalg.fold_pack_unpack_into_empty)

func.func @src(%tiles: index, %n: index, %plain: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%tiles) : tensor<?x4xf32>
  %u = linalg.unpack %e inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<?x4xf32> -> tensor<?xf32>
  %r = tensor.insert_slice %u into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%tiles: index, %n: index, %plain: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.insert_slice %plain into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
