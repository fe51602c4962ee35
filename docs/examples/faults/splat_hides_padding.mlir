// RUN: mlir-opt %s --canonicalize
func.func @f(%x: i32) -> tensor<2x2xi32> {
  %t = arith.constant dense<7> : tensor<3xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %r = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
