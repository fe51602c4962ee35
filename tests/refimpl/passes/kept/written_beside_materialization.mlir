// Sound, but it saves no copy, and MLIR's bufferizer would reject the conflict between %u and %later.
func.func @f(%d: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.add ins(%d, %d : tensor<2xi32>, tensor<2xi32>) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %u = bufferization.materialize_in_destination %t in %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %later = bufferization.materialize_in_destination %t in %t : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %u : tensor<2xi32>
}
