// expect: proved
// Tiles of four and a shorter last tile cover every element exactly once.
func.func @f(%a: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.mul ins(%a, %a : tensor<?xi32>, tensor<?xi32>) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
