// expect: proved
// Each operand gets a buffer of its own, and the result becomes a memref.
func.func private @g(tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
func.func @f(%t: tensor<2xi8>) -> tensor<2xi8> {
  %r = call @g(%t, %t) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
