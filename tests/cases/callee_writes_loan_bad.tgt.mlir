func.func private @ext(tensor<2xi32>, memref<2xi32> {bufferization.access = "read"})
func.func @f(%arg0: i32) {
  %alloc = memref.alloc() : memref<2xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<2xi32> to tensor<2xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %1 in writable %alloc : (tensor<2xi32>, memref<2xi32>) -> ()
  call @ext(%1, %alloc) : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
