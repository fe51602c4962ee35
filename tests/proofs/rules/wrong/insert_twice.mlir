func.func @src(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %i: index, %j: index, %n: index, %s: index, %t: index) -> tensor<?xf32> {
  %x = tensor.insert_slice %a into %d[%i] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %b into %x[%j] [%n] [%t] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %i: index, %j: index, %n: index, %s: index, %t: index) -> tensor<?xf32> {
  %r = tensor.insert_slice %b into %d[%j] [%n] [%t] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
