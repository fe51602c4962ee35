func.func @two_tiles(%d: tensor<8xf32>, %v: f32, %o: index, %fits: i1) -> (tensor<8xf32>, f32) {
  %e = tensor.empty() : tensor<2xf32>
  %low = linalg.fill ins(%v : f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %a = tensor.insert_slice %low into %d[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %f = tensor.empty() : tensor<2xf32>
  %high = linalg.fill ins(%v : f32) outs(%f : tensor<2xf32>) -> tensor<2xf32>
  cf.assert %fits, "the tile fits"
  %b = tensor.insert_slice %high into %a[%o] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %old = tensor.extract %a[%o] : tensor<8xf32>
  return %b, %old : tensor<8xf32>, f32
}
