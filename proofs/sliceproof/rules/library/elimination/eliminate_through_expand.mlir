// The insertion has UB unless the empty tensor has m * n elements, so the slice collapses to its shape.

func.func private @produce(f32, tensor<?x?xf32>) -> tensor<?x?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?x?x?xf32> {sliceproof.single = [1, 2]}, %h: index, %i: index, %j: index, %b: index, %k: index, %m: index, %n: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%b, %k) : tensor<?x?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?x?xf32>) -> tensor<?x?xf32>
  %rows = tensor.expand_shape %t [[0], [1, 2]] output_shape [%b, %m, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %r = tensor.insert_slice %rows into %d[%h, %i, %j] [%b, %m, %n] [1, 1, 1] : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?x?x?xf32>, %h: index, %i: index, %j: index, %b: index, %k: index, %m: index, %n: index) -> tensor<?x?x?xf32> {
  %slice = tensor.extract_slice %d[%h, %i, %j] [%b, %m, %n] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  %e = tensor.collapse_shape %slice [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?x?xf32>) -> tensor<?x?xf32>
  %rows = tensor.expand_shape %t [[0], [1, 2]] output_shape [%b, %m, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %r = tensor.insert_slice %rows into %d[%h, %i, %j] [%b, %m, %n] [1, 1, 1] : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
