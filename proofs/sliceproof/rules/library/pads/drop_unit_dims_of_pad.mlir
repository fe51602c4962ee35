// Unit dimensions that get no padding can be dropped before a pad, and added again after it.
// MLIR: DropPadUnitDims (transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices)

func.func @src(%t: tensor<1x?xf32>, %l: index, %h: index, %x: f32) -> tensor<1x?xf32>
    attributes {sliceproof.any_rank} {
  %r = tensor.pad %t low[0, %l] high[0, %h] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<1x?xf32> to tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

func.func @tgt(%t: tensor<1x?xf32>, %l: index, %h: index, %x: f32) -> tensor<1x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c1 : tensor<1x?xf32>
  %end = arith.addi %l, %n : index
  %size = arith.addi %end, %h : index
  %flat = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<1x?xf32> to tensor<?xf32>
  %u = tensor.pad %flat low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %e = tensor.empty(%size) : tensor<1x?xf32>
  %r = tensor.insert_slice %u into %e[0, 0] [1, %size] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
