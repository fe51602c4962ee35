// expect: refuted
// The source accepts any number of rows, but the cast in the target fails unless there are four.
// witness: t = [[1, 2, 3], [4, 5, 6]]
func.func @f(%t: tensor<?x?xi32>) -> tensor<?x3xi32> {
  %a = tensor.cast %t : tensor<?x?xi32> to tensor<?x3xi32>
  %b = tensor.cast %a : tensor<?x3xi32> to tensor<?x?xi32>
  %r = tensor.cast %b : tensor<?x?xi32> to tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
