func.func @f(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r = bufferization.materialize_in_destination %t in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}
