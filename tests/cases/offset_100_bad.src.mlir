// expect: refuted
// The target clamps the offset to 150, which matters only for tensors of more than 152 elements.
// witness: t = 1..153, o = 151
func.func @f(%t: tensor<?xi32>, %o: index) -> tensor<2xi32> {
  %r = tensor.extract_slice %t[%o] [2] [1] : tensor<?xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
