// A pad can move above an expansion. The split dimensions must get no padding, as the new pad leaves them alone.
// MLIR: FoldPadWithProducerReshapeOpByCollapsing (--test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-collapsing)

func.func @src(%t: tensor<?x?xf32> {sliceproof.single = [1]}, %n: index, %rows: index, %l: index, %h: index,
    %extra: index, %x: f32) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %plain = arith.cmpi eq, %extra, %c0 : index
  cf.assert %plain, "the split dimensions are not padded"
  %u = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, %rows, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  %r = tensor.pad %u low[%l, 0, 0] high[%h, %extra, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %x : f32
  } : tensor<?x?x4xf32> to tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %n: index, %rows: index, %l: index, %h: index, %extra: index,
    %x: f32) -> tensor<?x?x4xf32> {
  %end = arith.addi %l, %n : index
  %size = arith.addi %end, %h : index
  %u = tensor.pad %t low[%l, 0] high[%h, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [%size, %rows, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}
