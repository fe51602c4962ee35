// The bufferizer would not let the anchor read a reshape of %d, and would copy %d first.
func.func @f(%d: tensor<2x3xi32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>}, %v: i32) -> tensor<2x3xi32> {
  %e = tensor.empty() : tensor<6xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<6xi32>) -> tensor<6xi32>
  %x = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %r = bufferization.materialize_in_destination %x in %d : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
