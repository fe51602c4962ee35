// Sound, but the first materialization would have to overwrite %d while it is still to be read.
func.func @f(%a: tensor<2xi32>, %d: tensor<2xi32>, %i: index) -> (tensor<2xi32>, i32) {
  %e = tensor.empty() : tensor<2xi32>
  %t = bufferization.materialize_in_destination %a in %e : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %x = tensor.extract %d[%i] : tensor<2xi32>
  %u = linalg.copy ins(%t : tensor<2xi32>) outs(%d : tensor<2xi32>) -> tensor<2xi32>
  return %u, %x : tensor<2xi32>, i32
}
