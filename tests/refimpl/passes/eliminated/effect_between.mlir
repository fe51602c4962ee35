// The unknown op may not return, but the slice is in bounds anyway.
func.func @f(%d: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  "test.effect"(%t) : (tensor<2xi32>) -> ()
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
