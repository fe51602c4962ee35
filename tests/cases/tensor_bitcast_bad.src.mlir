// expect: refuted
// A cast of the bits becomes a conversion.
func.func @f(%t: tensor<?xi32>) -> tensor<?xf32> {
  %u = tensor.bitcast %t : tensor<?xi32> to tensor<?xui32>
  %r = tensor.bitcast %u : tensor<?xui32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
