// expect: refuted
// The buffer of a constant is updated in place.
func.func @f(%x: i8) -> tensor<i8> {
  %t = arith.constant dense<1> : tensor<i8>
  %r = tensor.insert %x into %t[] : tensor<i8>
  return %r : tensor<i8>
}
