func.func @src(%a: tensor<?xf32>, %e: tensor<?x8xf32>, %v: f32, %w: f32) -> tensor<?x8xf32> {
  %p = linalg.fill ins(%v : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.pack %p padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [8] into %e : tensor<?xf32> -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

func.func @tgt(%a: tensor<?xf32>, %e: tensor<?x8xf32>, %v: f32, %w: f32) -> tensor<?x8xf32> {
  %r = linalg.fill ins(%v : f32) outs(%e : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
