func.func @f(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %t) -> tensor<4xi32> {
    %s = tensor.extract_slice %o[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %w = tensor.insert %x into %s[%c0] : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
