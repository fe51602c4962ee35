// expect: refuted
// the other thread writes %m before the stop
func.func @f(%m: memref<2xi32>, %a: tensor<1xi32>, %n: index) {
  %e = tensor.empty() : tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%s = %e) -> tensor<2xi32> {
    %ok = arith.cmpi ne, %i, %n : index
    cf.assert %ok, "bad"
    scf.forall.in_parallel { tensor.parallel_insert_slice %a into %s[%i][1][1] : tensor<1xi32> into tensor<2xi32> }
  }
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
