// The loop may not run, and then nothing checks %o.
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %v) -> i32 {
    %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %x = tensor.extract %u[%c0] : tensor<4xi32>
    scf.yield %x : i32
  }
  return %r : i32
}
