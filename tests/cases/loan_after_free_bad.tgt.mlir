func.func @fill_after_free(%v: i32) -> tensor<2xi32> {
  %m = memref.alloc() : memref<2xi32>
  %t = bufferization.to_tensor %m restrict writable : memref<2xi32> to tensor<2xi32>
  memref.dealloc %m : memref<2xi32>
  %r = linalg.fill ins(%v : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
