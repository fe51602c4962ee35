func.func @src(%a: tensor<?x?xf32>, %d: tensor<?x?xf32>, %v: f32, %w: f32, %i: index, %j: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %x = linalg.fill ins(%v : f32) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = linalg.fill ins(%w : f32) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.insert_slice %x into %y[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%a: tensor<?x?xf32>, %d: tensor<?x?xf32>, %v: f32, %w: f32, %i: index, %j: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %r = linalg.fill ins(%w : f32) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
