// A pack of a transposed tensor is a pack of the tensor, with its dimensions renamed. A linalg op with permuted maps is
// a transposition only if its payload yields its input.
// MLIR: FoldConsumerPackWithProducerLinalgTransposeOp (--test-linalg-transform-patterns=test-fold-into-pack-and-unpack)

func.func @src(%t: tensor<?x?xi32> {sliceproof.single = [0]}, %turned: tensor<?x?xi32>, %d: tensor<?x?x4xi32>,
    %x: i32, %moves: i1) -> tensor<?x?x4xi32>
    attributes {sliceproof.any_rank} {
  cf.assert %moves, "the payload yields its input"
  %u = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%t : tensor<?x?xi32>) outs(%turned : tensor<?x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %new = arith.select %moves, %in, %x : i32
    linalg.yield %new : i32
  } -> tensor<?x?xi32>
  %r = linalg.pack %u padding_value(%x : i32) inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xi32> -> tensor<?x?x4xi32>
  return %r : tensor<?x?x4xi32>
}

func.func @tgt(%t: tensor<?x?xi32>, %turned: tensor<?x?xi32>, %d: tensor<?x?x4xi32>, %x: i32,
    %moves: i1) -> tensor<?x?x4xi32> {
  %r = linalg.pack %t padding_value(%x : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4]
      into %d : tensor<?x?xi32> -> tensor<?x?x4xi32>
  return %r : tensor<?x?x4xi32>
}
