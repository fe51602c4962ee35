func.func @src(%a: tensor<?x?x8x4xf32>, %e: tensor<?x?x8x4xf32>, %d: tensor<?x?xf32>, %v: f32) -> tensor<?x?x8x4xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %d : tensor<?x?x8x4xf32> -> tensor<?x?xf32>
  %r = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %e : tensor<?x?xf32> -> tensor<?x?x8x4xf32>
  return %r : tensor<?x?x8x4xf32>
}

func.func @tgt(%a: tensor<?x?x8x4xf32>, %e: tensor<?x?x8x4xf32>, %d: tensor<?x?xf32>, %v: f32) -> tensor<?x?x8x4xf32> {
  %r = tensor.cast %a : tensor<?x?x8x4xf32> to tensor<?x?x8x4xf32>
  return %r : tensor<?x?x8x4xf32>
}
