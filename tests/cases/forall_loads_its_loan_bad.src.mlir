// expect: refuted
// in place in %m, each thread overwrites the cell that the other loads
func.func @f(%m: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%o = %e) -> tensor<2xi32> {
    %j = arith.subi %c1, %i : index
    %x = memref.load %m[%j] : memref<2xi32>
    %p = tensor.from_elements %x : tensor<1xi32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32> }
  }
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
