func.func @f(%t: tensor<4xi32>, %x: i32, %i: index) -> tensor<4xi32> {
  %w = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %w : tensor<4xi32>
}
