func.func @f(%t: tensor<4xi32>, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %even = tensor.extract_slice %t[0] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %odd = tensor.extract_slice %t[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %w = linalg.fill ins(%x : i32) outs(%even : tensor<2xi32>) -> tensor<2xi32>
  return %w, %odd : tensor<2xi32>, tensor<2xi32>
}
