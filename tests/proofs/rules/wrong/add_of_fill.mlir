func.func @src(%a: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %r = arith.addf %a, %f : tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %r = tensor.cast %a : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
