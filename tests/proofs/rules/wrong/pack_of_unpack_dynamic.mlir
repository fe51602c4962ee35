func.func @src(%a: tensor<?x?xf32>, %e: tensor<?x?xf32>, %d: tensor<?xf32>, %v: f32, %t: index) -> tensor<?x?xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<?x?xf32> -> tensor<?xf32>
  %r = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%a: tensor<?x?xf32>, %e: tensor<?x?xf32>, %d: tensor<?xf32>, %v: f32, %t: index) -> tensor<?x?xf32> {
  %r = tensor.cast %a : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
