func.func @f(%arg0: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_tensor %arg0 restrict writable : memref<2xi32> to tensor<2xi32>
  %1 = scf.forall (%arg1) in (2) shared_outs(%arg2 = %0) -> (tensor<2xi32>) {
    %2 = arith.subi %c1, %arg1 : index
    %3 = memref.load %arg0[%2] : memref<2xi32>
    %from_elements = tensor.from_elements %3 : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %from_elements into %arg2[%arg1] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  bufferization.materialize_in_destination %1 in writable %arg0 : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
