// expect: proved
// The slice that replaces the empty tensor is zeroed before the matmul accumulates into it.
func.func @f(%a: tensor<2x?xi32>, %b: tensor<?x2xi32>, %d: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %zero = arith.constant 0 : i32
  %e = tensor.empty() : tensor<2x2xi32>
  %z = linalg.fill ins(%zero : i32) outs(%e : tensor<2x2xi32>) -> tensor<2x2xi32>
  %m = linalg.matmul ins(%a, %b : tensor<2x?xi32>, tensor<?x2xi32>) outs(%z : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = tensor.insert_slice %m into %d[1, 2] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
