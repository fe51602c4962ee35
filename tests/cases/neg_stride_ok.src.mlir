// expect: proved
// Walking the slice from its last element with the opposite stride and reversing that gives the same elements, for either sign of the stride.
func.func @f(%t: tensor<?xi32>, %o: index, %s: index) -> tensor<4xi32> {
  %r = tensor.extract_slice %t[%o] [4] [%s] : tensor<?xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}
