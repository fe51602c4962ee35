// The slice has gaps between its rows, so collapsing it would copy.
func.func @f(%d: tensor<4x4xi32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>}, %v: i32) -> tensor<4x4xi32> {
  %e = tensor.empty() : tensor<6xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<6xi32>) -> tensor<6xi32>
  %x = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %r = tensor.insert_slice %x into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
