// A pack can move above a pad. The tiled dimensions must get no padding, which would shift the tiles or add to them.
// MLIR: BubbleUpPackThroughPadOp (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<?x?xf32>, %d: tensor<?x?x4xf32>, %l: index, %h: index, %extra: index,
    %x: f32) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %plain = arith.cmpi eq, %extra, %c0 : index
  cf.assert %plain, "the tiled dimensions are not padded"
  %u = tensor.pad %t low[%l, %extra] high[%h, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = linalg.pack %u inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<?x?x4xf32>, %l: index, %h: index, %extra: index,
    %x: f32) -> tensor<?x?x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %tiles = tensor.dim %d, %c1 : tensor<?x?x4xf32>
  %e = tensor.empty(%rows, %tiles) : tensor<?x?x4xf32>
  %u = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<?x?xf32> -> tensor<?x?x4xf32>
  %r = tensor.pad %u low[%l, 0, 0] high[%h, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %x : f32
  } : tensor<?x?x4xf32> to tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}
