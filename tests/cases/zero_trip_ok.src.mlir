// expect: proved
// The body is idempotent, so the loop is one insertion if it runs at all and nothing otherwise.
func.func @f(%t: tensor<3xi32>, %x: i32, %lo: index, %hi: index) -> tensor<3xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %lo to %hi step %c2 iter_args(%acc = %t) -> (tensor<3xi32>) {
    %u = tensor.insert %x into %acc[%c1] : tensor<3xi32>
    scf.yield %u : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
