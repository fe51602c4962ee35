// RUN: mlir-opt %s --linalg-specialize-generic-ops
func.func @f(%a: tensor<2x2xi32>, %b: tensor<2x1xi32>, %c: tensor<2x1xi32>) -> tensor<2x1xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xi32>, tensor<2x1xi32>) outs(%c : tensor<2x1xi32>) {
  ^bb0(%x: i32, %y: i32, %z: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %z, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
