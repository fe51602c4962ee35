// A copy has UB unless its source has the destination's shape, so the destination can stand in for the empty tensor.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?xf32>, %n: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.copy ins(%t : tensor<?xf32>) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %t = func.call @produce(%x, %d) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.copy ins(%t : tensor<?xf32>) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
