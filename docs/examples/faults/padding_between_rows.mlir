// RUN: mlir-opt %s --test-linalg-data-layout-propagation
func.func @f(%t: tensor<6xi32>, %x: i32) -> tensor<2x1x4xi32> {
  %u = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %e = tensor.empty() : tensor<2x1x4xi32>
  %r = linalg.pack %u padding_value(%x : i32) inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<2x3xi32> -> tensor<2x1x4xi32>
  return %r : tensor<2x1x4xi32>
}
