// RUN: mlir-opt %s --linalg-fold-unit-extent-dims
func.func @f(%t: tensor<1x?xi32>, %k: tensor<1xi32>, %d: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (0, i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%t, %k : tensor<1x?xi32>, tensor<1xi32>) outs(%d : tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32, %z: i32):
    linalg.yield %x : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
