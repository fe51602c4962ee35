// A transposition of the tile numbers of a packed tensor is a pack with another outer order.
// MLIR: FoldProducerPackWithConsumerLinalgTransposeOp (--test-linalg-transform-patterns=test-fold-into-pack-and-unpack)

func.func @src(%t: tensor<?x?xf32>, %packed: tensor<?x?x4xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [4]
      into %packed : tensor<?x?xf32> -> tensor<?x?x4xf32>
  %r = linalg.transpose ins(%u : tensor<?x?x4xf32>) outs(%d : tensor<?x?x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %packed: tensor<?x?x4xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32> {
  %r = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}
