// The offset and the destination move above the fill.
func.func @f(%a: tensor<4xi32>, %v: i32, %i: index, %j: index) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %o = arith.divui %i, %j : index
  %d = linalg.fill ins(%v : i32) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
