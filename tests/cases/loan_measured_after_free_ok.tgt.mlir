func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?xi32>
  %t = bufferization.to_tensor %m restrict : memref<?xi32> to tensor<?xi32>
  memref.dealloc %m : memref<?xi32>
  %d = tensor.dim %t, %c0 : tensor<?xi32>
  return %d : index
}
