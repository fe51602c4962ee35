// Inserting the result of a failed cast is UB, so the empty tensor has the size of the slice.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %c = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %r = tensor.insert_slice %c into %d[%o] [4] [%s] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %slice = tensor.extract_slice %d[%o] [4] [%s] : tensor<?xf32> to tensor<4xf32>
  %e = tensor.cast %slice : tensor<4xf32> to tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %c = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %r = tensor.insert_slice %c into %d[%o] [4] [%s] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
