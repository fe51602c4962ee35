// %t would live in %m, where the next iteration's fill overwrites it.
func.func @f(%m: memref<3xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : i32
  %init = arith.constant dense<10> : tensor<3xi32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%prev = %init) -> tensor<3xi32> {
    %e = tensor.empty() : tensor<3xi32>
    %z = linalg.fill ins(%c7 : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
    %t = linalg.add ins(%prev, %z : tensor<3xi32>, tensor<3xi32>) outs(%z : tensor<3xi32>) -> tensor<3xi32>
    bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
    scf.yield %t : tensor<3xi32>
  }
  return
}
