func.func @f(%arg0: i32) -> (tensor<2xi32>, memref<2xi32>) {
  %alloc = memref.alloc() : memref<2xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<2xi32> to tensor<2xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %1 in writable %alloc : (tensor<2xi32>, memref<2xi32>) -> ()
  return %1, %alloc : tensor<2xi32>, memref<2xi32>
}
