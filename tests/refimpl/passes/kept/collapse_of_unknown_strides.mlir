// An argument has dynamic strides, so the collapse that is there would start to copy.
func.func @f(%d: tensor<8xi32>, %v: i32) -> tensor<8xi32> {
  %e = tensor.empty() : tensor<2x3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2x3xi32>) -> tensor<2x3xi32>
  %x = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %r = tensor.insert_slice %x into %d[0] [6] [1] : tensor<6xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}
