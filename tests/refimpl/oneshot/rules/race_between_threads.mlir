func.func @f(%t: tensor<4xi32>) -> tensor<4xi32> {
  %scratch = bufferization.alloc_tensor() : tensor<2xi32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %t) -> tensor<4xi32> {
    %e = arith.index_cast %i : index to i32
    %w = linalg.fill ins(%e : i32) outs(%scratch : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
