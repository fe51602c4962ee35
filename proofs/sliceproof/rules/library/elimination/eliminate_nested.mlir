// A small empty tensor goes into a large one, which goes into %d. Both become slices, the small one of the large one.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32>

func.func @src(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %inner: index, %k: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %large = tensor.empty(%n) : tensor<?xf32>
  %small = tensor.empty(%k) : tensor<?xf32>
  %t = func.call @produce(%x, %small) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %u = tensor.insert_slice %t into %large[%inner] [%k] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %u into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %inner: index, %k: index) -> tensor<?xf32> {
  %large = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %small = tensor.extract_slice %large[%inner] [%k] [1] : tensor<?xf32> to tensor<?xf32>
  %t = func.call @produce(%x, %small) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %u = tensor.insert_slice %t into %large[%inner] [%k] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %u into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
