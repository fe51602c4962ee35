// Any producer may work in the slice that its result goes into: the slice refines the empty tensor, and the insertion
// has UB unless it is in bounds.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32>

func.func @src(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %e = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
