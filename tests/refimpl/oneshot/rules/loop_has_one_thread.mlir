func.func @f(%t: tensor<4xi32>, %x: i32, %scratch: tensor<2xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> tensor<4xi32> {
    %w = linalg.fill ins(%x : i32) outs(%scratch : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
