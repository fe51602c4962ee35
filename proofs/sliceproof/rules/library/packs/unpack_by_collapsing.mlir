// An unpack of the last dimension alone moves nothing, so it is a collapse. A collapse keeps every element, so the
// unpack must drop none.
// MLIR: SimplifyUnPackToCollapseShape (--test-linalg-transform-patterns=test-simplify-pack-unpack-patterns)

func.func @src(%t: tensor<?x?x4xf32> {sliceproof.single = [1, 2]}, %d: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %d, %c1 : tensor<?x?xf32>
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the unpack drops no padding"
  %r = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x4xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
