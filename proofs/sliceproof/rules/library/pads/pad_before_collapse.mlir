// A pad can move above a collapse. The joined dimension must get no padding, which would have to be a part of a row.
// MLIR: FoldPadWithProducerReshapeOpByExpansion (--test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-expansion)

func.func @src(%t: tensor<?x?x4xf32> {sliceproof.single = [1, 2]}, %l: index, %h: index, %extra: index,
    %x: f32) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %plain = arith.cmpi eq, %extra, %c0 : index
  cf.assert %plain, "the joined dimension is not padded"
  %u = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x4xf32> into tensor<?x?xf32>
  %r = tensor.pad %u low[%l, 0] high[%h, %extra] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %l: index, %h: index, %extra: index, %x: f32) -> tensor<?x?xf32> {
  %u = tensor.pad %t low[%l, 0, 0] high[%h, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %x : f32
  } : tensor<?x?x4xf32> to tensor<?x?x4xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2]] : tensor<?x?x4xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
