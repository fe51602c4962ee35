// A copy's subset is its whole output.
func.func @f(%d: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %u = linalg.copy ins(%t : tensor<2xi32>) outs(%d : tensor<2xi32>) -> tensor<2xi32>
  return %u : tensor<2xi32>
}
