// The anchor may not run, but the loop's bounds keep the slice inside the destination.
func.func @f(%d: tensor<4xi32>, %v: i32, %c: i1) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%a = %d) -> tensor<4xi32> {
    %e = tensor.empty() : tensor<2xi32>
    %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
    cf.assert %c, "stop"
    %u = tensor.insert_slice %t into %a[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
