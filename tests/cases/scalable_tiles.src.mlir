// expect: proved
// tiles of 4 * vscale lanes, of which the last is masked, cover a tensor of any size
func.func @f(%t: tensor<?xi32>) -> tensor<?xi32> {
  %r = arith.addi %t, %t : tensor<?xi32>
  return %r : tensor<?xi32>
}
