// expect: proved
// The loop reads the argument and writes a copy, so every read sees the original contents.
func.func @f(%t: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %last = arith.subi %n, %c1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<?xi32>) {
    %j = arith.subi %last, %i : index
    %x = tensor.extract %t[%j] : tensor<?xi32>
    %u = tensor.insert %x into %acc[%i] : tensor<?xi32>
    scf.yield %u : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
