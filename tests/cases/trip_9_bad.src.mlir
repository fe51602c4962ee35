// expect: refuted
// The target carries the power of two in i8, so the ninth iteration stores 0 instead of 256.
// witness: d = 9 zeros
func.func @f(%d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = tensor.dim %d, %c0 : tensor<?xi32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %d, %p = %one) -> (tensor<?xi32>, i32) {
    %u = tensor.insert %p into %acc[%i] : tensor<?xi32>
    %next = arith.addi %p, %p : i32
    scf.yield %u, %next : tensor<?xi32>, i32
  }
  return %r#0 : tensor<?xi32>
}
// max trips: 16
