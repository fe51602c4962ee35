// The slices of %big lead to the anchor, so it can still be in place.
func.func @f(%d: tensor<4xi32>, %v: i32, %w: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %s = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %t = linalg.fill ins(%w : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %big = tensor.empty() : tensor<4xi32>
  %a = tensor.insert_slice %s into %big[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %b = tensor.insert_slice %t into %a[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %r = bufferization.materialize_in_destination %b in %d : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
