// The insertion has UB unless the slice has m * n elements in its last dimension, so the slice expands to the empty
// tensor's shape.

func.func private @produce(f32, tensor<?x?x?xf32>) -> tensor<?x?x?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?x?xf32> {sliceproof.single = [1]}, %i: index, %b: index, %o: index, %k: index, %m: index, %n: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%b, %m, %n) : tensor<?x?x?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %flat = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %r = tensor.insert_slice %flat into %d[%i, %o] [%b, %k] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?x?xf32>, %i: index, %b: index, %o: index, %k: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %slice = tensor.extract_slice %d[%i, %o] [%b, %k] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %e = tensor.expand_shape %slice [[0], [1, 2]] output_shape [%b, %m, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %flat = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %r = tensor.insert_slice %flat into %d[%i, %o] [%b, %k] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
