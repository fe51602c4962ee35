func.func @f(%arg0: memref<2xi32>, %arg1: tensor<1xi32>, %arg2: index) {
  %0 = bufferization.to_tensor %arg0 restrict writable : memref<2xi32> to tensor<2xi32>
  %1 = scf.forall (%arg3) in (2) shared_outs(%arg4 = %0) -> (tensor<2xi32>) {
    %2 = arith.cmpi ne, %arg3, %arg2 : index
    cf.assert %2, "bad"
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg4[%arg3] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  bufferization.materialize_in_destination %1 in writable %arg0 : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
