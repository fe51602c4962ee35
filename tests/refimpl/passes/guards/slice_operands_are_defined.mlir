// The offset is 0 or undef. When %c is false nothing uses it, but the new slice would.
func.func @f(%d: tensor<4xi32>, %v: i32, %indices: tensor<index>, %c: i1) -> tensor<4xi32> {
  %i = tensor.extract %indices[] : tensor<index>
  %o = arith.subi %i, %i : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %r = scf.if %c -> tensor<4xi32> {
    %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  } else {
    scf.yield %d : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
