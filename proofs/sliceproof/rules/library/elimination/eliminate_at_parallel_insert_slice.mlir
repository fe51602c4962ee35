// Each thread may work in its own slice of the shared output.

func.func @src(%x: f32, %d: tensor<?xf32>, %threads: index, %n: index) -> tensor<?xf32> {
  %r = scf.forall (%i) in (%threads) shared_outs(%out = %d) -> tensor<?xf32> {
    %o = arith.muli %i, %n : index
    %e = tensor.empty(%n) : tensor<?xf32>
    %t = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %d: tensor<?xf32>, %threads: index, %n: index) -> tensor<?xf32> {
  %r = scf.forall (%i) in (%threads) shared_outs(%out = %d) -> tensor<?xf32> {
    %o = arith.muli %i, %n : index
    %e = tensor.extract_slice %out[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    %t = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
