// An unpack can undo a transposition of the tile numbers itself, by its outer order.
// MLIR: FoldConsumerUnPackWithProducerLinalgTransposeOp (--test-linalg-transform-patterns=test-fold-into-pack-and-unpack)

func.func @src(%t: tensor<?x?x4xf32>, %turned: tensor<?x?x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.transpose ins(%t : tensor<?x?x4xf32>) outs(%turned : tensor<?x?x4xf32>) permutation = [1, 0, 2]
  %r = linalg.unpack %u inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %turned: tensor<?x?x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.unpack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
