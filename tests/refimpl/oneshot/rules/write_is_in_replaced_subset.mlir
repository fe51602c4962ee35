func.func @f(%t: tensor<4xi32>, %x: i32, %o: index) -> tensor<4xi32> {
  %s = tensor.extract_slice %t[%o] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %w = linalg.fill ins(%x : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %w into %t[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
