// RUN: mlir-opt %s --canonicalize
func.func @f(%a: tensor<1xi32>, %b: tensor<1xi32>, %d: tensor<2xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %e = tensor.cast %d : tensor<2xi32> to tensor<?xi32>
  %r:2 = scf.forall (%i) in (2) shared_outs(%p = %e, %q = %e) -> (tensor<?xi32>, tensor<?xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %q[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
      tensor.parallel_insert_slice %a into %p[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}
