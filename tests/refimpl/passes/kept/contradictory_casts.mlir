// No cast takes the slice's 2 elements to the empty's 3.
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index, %c: i1) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %f = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %g = tensor.cast %f : tensor<3xi32> to tensor<?xi32>
  %t = tensor.cast %g : tensor<?xi32> to tensor<2xi32>
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
