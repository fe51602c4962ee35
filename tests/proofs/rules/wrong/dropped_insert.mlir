func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %r = tensor.insert_slice %a into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %r = tensor.cast %d : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
