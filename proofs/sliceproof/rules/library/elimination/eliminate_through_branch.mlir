// An empty tensor in one branch may become the slice that the result of either branch goes into.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32>

func.func @src(%x: f32, %d: tensor<?xf32>, %other: tensor<?xf32>, %o: index, %n: index, %s: index, %c: i1) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %t = scf.if %c -> tensor<?xf32> {
    %e = tensor.empty(%n) : tensor<?xf32>
    %p = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %p : tensor<?xf32>
  } else {
    scf.yield %other : tensor<?xf32>
  }
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %other: tensor<?xf32>, %o: index, %n: index, %s: index, %c: i1) -> tensor<?xf32> {
  %t = scf.if %c -> tensor<?xf32> {
    %e = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
    %p = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %p : tensor<?xf32>
  } else {
    scf.yield %other : tensor<?xf32>
  }
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
