// Two insertions commute.
func.func @src(%a: tensor<?xi32>, %b: tensor<?xi32>, %d: tensor<?xi32>, %i: index, %j: index, %n: index) -> tensor<?xi32> {
  %u = tensor.insert_slice %a into %d[%i] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.insert_slice %b into %u[%j] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%a: tensor<?xi32>, %b: tensor<?xi32>, %d: tensor<?xi32>, %i: index, %j: index, %n: index) -> tensor<?xi32> {
  %u = tensor.insert_slice %b into %d[%j] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.insert_slice %a into %u[%i] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
