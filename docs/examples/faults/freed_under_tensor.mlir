// RUN: mlir-opt %s --optimize-allocation-liveness
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<1xi32>
  affine.store %x, %m[0] : memref<1xi32>
  %t = bufferization.to_tensor %m restrict : memref<1xi32> to tensor<1xi32>
  %r = tensor.extract %t[%c0] : tensor<1xi32>
  memref.dealloc %m : memref<1xi32>
  return %r : i32
}
