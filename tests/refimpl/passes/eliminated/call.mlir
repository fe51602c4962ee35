// The callee hands its argument back.
func.func private @produce(%a: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
  %t = linalg.fill ins(%v : i32) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index, %c: i1) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = call @produce(%e, %v) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
