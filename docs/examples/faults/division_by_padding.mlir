// RUN: mlir-opt %s --test-linalg-data-layout-propagation
func.func @f(%t: tensor<2x2xi32>, %x: i32) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %u = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2xi32> -> tensor<3xi32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%u : tensor<3xi32>) outs(%e : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %s = arith.divui %x, %in : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
