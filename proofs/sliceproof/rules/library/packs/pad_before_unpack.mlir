// A pad can move above an unpack. The tiled dimensions must get no padding, which would shift the tiles or add to them.
// MLIR: PushDownUnPackThroughPadOp (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %l: index, %h: index, %extra: index,
    %x: f32) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %plain = arith.cmpi eq, %extra, %c0 : index
  cf.assert %plain, "the tiled dimensions are not padded"
  %u = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  %r = tensor.pad %u low[%l, 0] high[%h, %extra] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %l: index, %h: index, %extra: index,
    %x: f32) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %d, %c0 : tensor<?x?xf32>
  %n = tensor.dim %d, %c1 : tensor<?x?xf32>
  %end = arith.addi %l, %rows : index
  %size = arith.addi %end, %h : index
  %u = tensor.pad %t low[%l, 0, 0] high[%h, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %x : f32
  } : tensor<?x?x4xf32> to tensor<?x?x4xf32>
  %e = tensor.empty(%size, %n) : tensor<?x?xf32>
  %r = linalg.unpack %u inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<?x?x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
