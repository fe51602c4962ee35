func.func @f(%t: tensor<4xi32>, %x: i32, %i: index, %stride: index) -> tensor<2xi32> {
  %s = tensor.extract_slice %t[0] [2] [%stride] : tensor<4xi32> to tensor<2xi32>
  %w = tensor.insert %x into %s[%i] : tensor<2xi32>
  return %w : tensor<2xi32>
}
