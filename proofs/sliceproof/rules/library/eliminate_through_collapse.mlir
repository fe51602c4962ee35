// The insertion has UB unless the slice has m * n elements, so the slice expands to the empty tensor's shape.

func.func private @produce(f32, tensor<?x?xf32>) -> tensor<?x?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?xf32>, %o: index, %k: index, %m: index, %n: index) -> tensor<?xf32> {
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %flat into %d[%o] [%k] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %o: index, %k: index, %m: index, %n: index) -> tensor<?xf32> {
  %slice = tensor.extract_slice %d[%o] [%k] [1] : tensor<?xf32> to tensor<?xf32>
  %e = tensor.expand_shape %slice [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %flat into %d[%o] [%k] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
