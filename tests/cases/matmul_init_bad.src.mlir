// expect: refuted
// The matmul accumulates into the old contents of the slice instead of into zeros.
// witness: a = [[1], [2]], b = [[1, 2]], d = 1..16 in row-major order
func.func @f(%a: tensor<2x?xi32>, %b: tensor<?x2xi32>, %d: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %zero = arith.constant 0 : i32
  %e = tensor.empty() : tensor<2x2xi32>
  %z = linalg.fill ins(%zero : i32) outs(%e : tensor<2x2xi32>) -> tensor<2x2xi32>
  %m = linalg.matmul ins(%a, %b : tensor<2x?xi32>, tensor<?x2xi32>) outs(%z : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = tensor.insert_slice %m into %d[1, 2] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
