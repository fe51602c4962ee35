// RUN: mlir-opt %s --linalg-fold-unit-extent-dims
func.func @f(%t: tensor<1x2xi32>, %d: tensor<?x1x2xi32>) -> index {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j, k)>],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%t : tensor<1x2xi32>) outs(%d : tensor<?x1x2xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<?x1x2xi32>
  %c0 = arith.constant 0 : index
  %n = tensor.dim %r, %c0 : tensor<?x1x2xi32>
  return %n : index
}
