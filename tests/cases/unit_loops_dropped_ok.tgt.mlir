func.func @f(%arg0: tensor<1x2048xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x2048xf32> into tensor<2048xf32>
  %collapsed_0 = tensor.collapse_shape %arg1 [] : tensor<1xf32> into tensor<f32>
  %reduced = linalg.reduce { arith.addf } ins(%collapsed : tensor<2048xf32>) outs(%collapsed_0 : tensor<f32>) dimensions = [0] 
  %expanded = tensor.expand_shape %reduced [] output_shape [1] : tensor<f32> into tensor<1xf32>
  return %expanded : tensor<1xf32>
}
