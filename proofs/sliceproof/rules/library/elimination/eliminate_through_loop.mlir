// A loop that starts from a better-defined tensor ends with one, however often it runs. So a loop is a
// producer, for which eliminate_at_insert_slice covers every rank.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %s: index, %lb: index, %ub: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = scf.for %i = %lb to %ub step %c1 iter_args(%acc = %e) -> tensor<?xf32> {
    %p = func.call @produce(%x, %acc) : (f32, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %p : tensor<?xf32>
  }
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %s: index, %lb: index, %ub: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %e = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %t = scf.for %i = %lb to %ub step %c1 iter_args(%acc = %e) -> tensor<?xf32> {
    %p = func.call @produce(%x, %acc) : (f32, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %p : tensor<?xf32>
  }
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
