// %d is needed later, so the slice would get a new buffer, filled from %d for the sake of the insert.
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index) -> (tensor<4xi32>, tensor<4xi32>) {
  %e = tensor.empty() : tensor<2xi32>
  %t = tensor.insert %v into %e[%o] : tensor<2xi32>
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u, %d : tensor<4xi32>, tensor<4xi32>
}
