// expect: refuted
// The callee may write the buffer of a constant.
func.func private @g(tensor<i8>)
func.func @f() {
  %t = arith.constant dense<1> : tensor<i8>
  call @g(%t) : (tensor<i8>) -> ()
  return
}
