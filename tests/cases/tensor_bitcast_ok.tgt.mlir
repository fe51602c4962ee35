func.func @f(%t: tensor<?xi32>) -> tensor<?xf32> {
  %r = tensor.bitcast %t : tensor<?xi32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
