// The Linalg variant. An elementwise op that ignores its init lends that init to the producer of its input, and then
// works in place.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}
func.func private @consume(tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.elementwise, sliceproof.ignores_init}

func.func @src(%x: f32, %out: tensor<?xf32>, %n: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = func.call @consume(%t, %out) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %out: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %t = func.call @produce(%x, %out) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = func.call @consume(%t, %t) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
