// expect: proved
// The source's casts together already demand the shape 4x3, so the target's cast cannot fail.
func.func @f(%t: tensor<?x?xi32>) -> tensor<?x3xi32> {
  %a = tensor.cast %t : tensor<?x?xi32> to tensor<4x?xi32>
  %b = tensor.cast %a : tensor<4x?xi32> to tensor<?x?xi32>
  %r = tensor.cast %b : tensor<?x?xi32> to tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
