// expect: refuted
// The callee may write the buffer, which is returned afterwards.
func.func private @g(tensor<2xi8>)
func.func @f(%t: tensor<2xi8>) -> tensor<2xi8> {
  call @g(%t) : (tensor<2xi8>) -> ()
  return %t : tensor<2xi8>
}
