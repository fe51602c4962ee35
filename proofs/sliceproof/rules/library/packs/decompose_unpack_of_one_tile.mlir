// An unpack of a single tile drops the unit dimensions, puts the others in the plain order, and cuts off the padding.
// MLIR: DecomposeOuterUnitDimsUnPackOpPattern (--test-linalg-transform-patterns=test-decompose-tensor-unpack)

func.func @src(%t: tensor<1x1x2x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %r = linalg.unpack %t inner_dims_pos = [1, 0] inner_tiles = [2, 4] into %d : tensor<1x1x2x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<1x1x2x4xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %d, %c0 : tensor<?x?xf32>
  %m = tensor.dim %d, %c1 : tensor<?x?xf32>
  %tile = tensor.extract_slice %t[0, 0, 0, 0] [1, 1, 2, 4] [1, 1, 1, 1] : tensor<1x1x2x4xf32> to tensor<2x4xf32>
  %e = tensor.empty() : tensor<4x2xf32>
  %turned = linalg.transpose ins(%tile : tensor<2x4xf32>) outs(%e : tensor<4x2xf32>) permutation = [1, 0]
  %r = tensor.extract_slice %turned[0, 0] [%n, %m] [1, 1] : tensor<4x2xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
