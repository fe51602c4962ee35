func.func @f(%t: tensor<4xi32>) -> tensor<2xi32> {
  %low = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %high = tensor.extract_slice %t[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%o = %low) -> tensor<2xi32> {
    %one = tensor.extract_slice %high[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}
