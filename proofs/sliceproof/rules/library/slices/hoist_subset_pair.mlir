// A loop that works on one slice can carry that slice alone. If the loop never runs, the slice may be out of bounds.
// MLIR: hoistSubsetAtIterArg (--loop-invariant-subset-hoisting)

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32>

func.func @src(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %lb: index, %ub: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %runs = arith.cmpi slt, %lb, %ub : index
  cf.assert %runs, "the loop runs"
  %r = scf.for %i = %lb to %ub step %c1 iter_args(%acc = %d) -> tensor<?xf32> {
    %slice = tensor.extract_slice %acc[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    %t = func.call @produce(%x, %slice) : (f32, tensor<?xf32>) -> tensor<?xf32>
    %u = tensor.insert_slice %t into %acc[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %u : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %o: index, %n: index, %lb: index, %ub: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %first = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %last = scf.for %i = %lb to %ub step %c1 iter_args(%slice = %first) -> tensor<?xf32> {
    %t = func.call @produce(%x, %slice) : (f32, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %t : tensor<?xf32>
  }
  %r = tensor.insert_slice %last into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
