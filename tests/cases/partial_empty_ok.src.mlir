// expect: proved
// The source leaves positions 0, 1 and 6 undefined, so the target may put zeros there.
func.func @f(%a: tensor<4xi32>) -> tensor<7xi32> {
  %e = tensor.empty() : tensor<7xi32>
  %r = tensor.insert_slice %a into %e[2] [4] [1] : tensor<4xi32> into tensor<7xi32>
  return %r : tensor<7xi32>
}
