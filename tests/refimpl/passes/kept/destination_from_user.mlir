// The destination depends on the fill.
func.func @f(%v: i32, %o: index) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %d = tensor.concat dim(0) %t, %t : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
