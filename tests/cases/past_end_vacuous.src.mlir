// expect: vacuous
// The returned one-element slice starts at the size of t, so it is out of bounds for every t.
func.func @f(%t: tensor<?xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %s = tensor.extract_slice %t[%n] [1] [1] : tensor<?xi32> to tensor<1xi32>
  return %s : tensor<1xi32>
}
// against itself: vacuous
