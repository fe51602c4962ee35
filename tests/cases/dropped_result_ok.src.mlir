// expect: proved
// A private function loses a result that is its argument, and is judged through its caller.
func.func private @set(%t: tensor<i8>, %x: i8) -> tensor<i8> {
  %r = tensor.insert %x into %t[] : tensor<i8>
  return %r : tensor<i8>
}
func.func @f(%t: tensor<i8>, %x: i8) -> tensor<i8> {
  %r = call @set(%t, %x) : (tensor<i8>, i8) -> tensor<i8>
  return %r : tensor<i8>
}
