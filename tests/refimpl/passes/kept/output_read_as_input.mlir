// The op needs the old contents of %d.
func.func @f(%d: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.add ins(%t, %d : tensor<4xi32>, tensor<4xi32>) outs(%d : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
