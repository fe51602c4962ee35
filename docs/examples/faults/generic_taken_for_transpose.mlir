// RUN: mlir-opt %s --test-linalg-transform-patterns=test-fold-into-pack-and-unpack
func.func @f(%t: tensor<2x2xi32>, %d: tensor<2x2xi32>, %x: i32) -> tensor<2x1x2xi32> {
  %u = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%t : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  %e = tensor.empty() : tensor<2x1x2xi32>
  %r = linalg.pack %u inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<2x2xi32> -> tensor<2x1x2xi32>
  return %r : tensor<2x1x2xi32>
}
