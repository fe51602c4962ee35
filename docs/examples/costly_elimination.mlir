func.func @f(%d: tensor<4xi32>, %v: i32, %i: index) -> (tensor<4xi32>, i32) {
  %e = tensor.empty() : tensor<2xi32>
  %t = tensor.insert %v into %e[%i] : tensor<2xi32>
  %old = tensor.extract %d[%i] : tensor<4xi32>
  %r = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r, %old : tensor<4xi32>, i32
}
