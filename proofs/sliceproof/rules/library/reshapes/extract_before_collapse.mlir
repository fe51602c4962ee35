// An element of a collapsed tensor can be read from the source, at the quotient and the remainder of its index.
// MLIR: ExtractFromCollapseShape (--test-tensor-transform-patterns=test-fold-extract-from-collapse-shape)

func.func @src(%t: tensor<?x?x4x?xf32> {sliceproof.single = [1, 2]}, %i: index, %j: index, %k: index) -> f32
    attributes {sliceproof.any_rank} {
  %u = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<?x?x4x?xf32> into tensor<?x?x?xf32>
  %r = tensor.extract %u[%i, %j, %k] : tensor<?x?x?xf32>
  return %r : f32
}

func.func @tgt(%t: tensor<?x?x4x?xf32>, %i: index, %j: index, %k: index) -> f32 {
  %c4 = arith.constant 4 : index
  %row = arith.divsi %j, %c4 : index
  %column = arith.remsi %j, %c4 : index
  %r = tensor.extract %t[%i, %row, %column, %k] : tensor<?x?x4x?xf32>
  return %r : f32
}
