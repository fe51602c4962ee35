func.func @tile(%d: tensor<8xf32>, %v: f32, %o: index) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<2xf32>
  %t = linalg.fill ins(%v : f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
