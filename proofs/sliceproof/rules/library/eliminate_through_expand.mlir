// The insertion has UB unless the empty tensor has m * n elements, so the slice collapses to its shape.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?x?xf32>, %i: index, %j: index, %k: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %e = tensor.empty(%k) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %r = tensor.insert_slice %rows into %d[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?x?xf32>, %i: index, %j: index, %k: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %slice = tensor.extract_slice %d[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %e = tensor.collapse_shape %slice [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %r = tensor.insert_slice %rows into %d[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
