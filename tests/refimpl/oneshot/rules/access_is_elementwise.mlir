func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %w = linalg.add ins(%t, %u : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return %w : tensor<4xi32>
}
