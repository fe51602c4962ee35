// expect: proved
// The callee only reads, so its operand needs no copy.
func.func private @g(tensor<2xi8> {bufferization.access = "read"})
func.func @f(%t: tensor<2xi8>) -> tensor<2xi8> {
  call @g(%t) : (tensor<2xi8>) -> ()
  return %t : tensor<2xi8>
}
