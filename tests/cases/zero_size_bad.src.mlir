// expect: refuted
// Raising the size to at least one copies an element when the source copies none.
// witness: t = [1, 2, 3, 4], d = [70, 71, 72, 73, 74, 75], n = 0
func.func @f(%t: tensor<4xi32>, %d: tensor<6xi32>, %n: index) -> tensor<6xi32> {
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %s into %d[1] [%n] [1] : tensor<?xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}
