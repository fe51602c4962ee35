// The loop hands its carried value back, so its result is equivalent to its init.
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = scf.for %i = %c0 to %n step %c1 iter_args(%a = %e) -> tensor<2xi32> {
    %b = tensor.insert %v into %a[%i] : tensor<2xi32>
    scf.yield %b : tensor<2xi32>
  }
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
