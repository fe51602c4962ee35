// The cast may fail. When %c is false that is harmless, but the fill would write its invalid result.
func.func @f(%a: tensor<?xi32>, %other: tensor<4xi32>, %v: i32, %c: i1) -> tensor<4xi32> {
  %d = tensor.cast %a : tensor<?xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %r = scf.if %c -> tensor<4xi32> {
    %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  } else {
    scf.yield %other : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
