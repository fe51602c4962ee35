func.func @f(%t: tensor<4xi32>, %x: i32, %i: index) -> (tensor<4xi32>, i32) {
  %w = tensor.insert %x into %t[%i] : tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  return %w, %old : tensor<4xi32>, i32
}
