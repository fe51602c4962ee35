// A copy has no slice: its source is computed in the empty tensor itself.
func.func @f(%d: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %f = tensor.empty() : tensor<2xi32>
  %a = linalg.copy ins(%t : tensor<2xi32>) outs(%f : tensor<2xi32>) -> tensor<2xi32>
  %g = tensor.empty() : tensor<2xi32>
  %b = linalg.copy ins(%a : tensor<2xi32>) outs(%g : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %b into %d[1] [2] [1] : tensor<2xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
