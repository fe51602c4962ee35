// expect: refuted
// The last tile reads its input from offset 0 when it is short, which is wrong once a full tile comes before it.
// witness: a = [1, 2, 3, 4, 5], d = [0, 0, 0, 0, 0]
func.func @f(%a: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.mul ins(%a, %a : tensor<?xi32>, tensor<?xi32>) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
