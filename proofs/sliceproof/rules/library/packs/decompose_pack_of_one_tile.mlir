// A pack into a single tile pads the source to the tile, puts its dimensions in the tile's order, and adds unit
// dimensions.
// MLIR: DecomposeOuterUnitDimsPackOpPattern (--test-linalg-transform-patterns=test-decompose-linalg-pack)

func.func @src(%t: tensor<?x?xf32>, %d: tensor<1x1x2x4xf32>, %x: f32) -> tensor<1x1x2x4xf32>
    attributes {sliceproof.any_rank} {
  %r = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [1, 0] inner_tiles = [2, 4]
      into %d : tensor<?x?xf32> -> tensor<1x1x2x4xf32>
  return %r : tensor<1x1x2x4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<1x1x2x4xf32>, %x: f32) -> tensor<1x1x2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %m = tensor.dim %t, %c1 : tensor<?x?xf32>
  %hn = arith.subi %c4, %n : index
  %hm = arith.subi %c2, %m : index
  %padded = tensor.pad %t low[0, 0] high[%hn, %hm] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<4x2xf32>
  %e = tensor.empty() : tensor<2x4xf32>
  %tile = linalg.transpose ins(%padded : tensor<4x2xf32>) outs(%e : tensor<2x4xf32>) permutation = [1, 0]
  %r = tensor.insert_slice %tile into %d[0, 0, 0, 0] [1, 1, 2, 4] [1, 1, 1, 1]
      : tensor<2x4xf32> into tensor<1x1x2x4xf32>
  return %r : tensor<1x1x2x4xf32>
}
