// A transposition of an unpacked tensor is an unpack with its dimensions renamed.
// MLIR: FoldProducerUnPackWithConsumerLinalgTransposeOp (--test-linalg-transform-patterns=test-fold-into-pack-and-unpack)

func.func @src(%t: tensor<?x?x4xf32>, %plain: tensor<?x?xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %plain : tensor<?x?x4xf32> -> tensor<?x?xf32>
  %r = linalg.transpose ins(%u : tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %plain: tensor<?x?xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.unpack %t outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4]
      into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
