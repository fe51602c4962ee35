// RUN: mlir-opt %s --linalg-fuse-elementwise-ops
#id = affine_map<(i) -> (i)>
func.func @f(%t: tensor<1xi32>, %d: tensor<2x1xi32>) -> tensor<2x1xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%t : tensor<1xi32>) outs(%t : tensor<1xi32>) {
  ^bb0(%x: i32, %y: i32):
    %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<1xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<1xi32>) outs(%d : tensor<2x1xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
