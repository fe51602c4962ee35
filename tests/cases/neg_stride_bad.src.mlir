// expect: refuted
// Starting at the lowest position with the absolute stride reverses the elements when the stride is negative.
// witness: t = [1, 2, 3, 4], o = 3, s = -1
func.func @f(%t: tensor<?xi32>, %o: index, %s: index) -> tensor<4xi32> {
  %r = tensor.extract_slice %t[%o] [4] [%s] : tensor<?xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}
