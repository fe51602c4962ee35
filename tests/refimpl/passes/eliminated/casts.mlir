// The slice is static and the empty is not, so a cast joins them. The anchor checks %n.
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index, %n: index) -> tensor<4xi32> {
  %e = tensor.empty(%n) : tensor<?xi32>
  %f = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %t = tensor.cast %f : tensor<?xi32> to tensor<2xi32>
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
