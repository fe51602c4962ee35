func.func @f(%t: tensor<4xi32>, %x: i32, %i: index) -> (tensor<4xi32>, i32) {
  %s = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %u = tensor.insert_slice %f into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %e = tensor.extract %f[%i] : tensor<2xi32>
  return %u, %e : tensor<4xi32>, i32
}
