// RUN: mlir-opt %s --affine-loop-fusion
func.func @f(%in: memref<1xi32>, %out: memref<2xi32>, %x: i32) {
  %t = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 2 {
    affine.store %x, %t[%i] : memref<2xi32>
  }
  %view = memref.subview %t[0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1]>>
  memref.copy %in, %view : memref<1xi32> to memref<1xi32, strided<[1]>>
  affine.for %i = 0 to 2 {
    %y = affine.load %t[%i] : memref<2xi32>
    affine.store %y, %out[%i] : memref<2xi32>
  }
  return
}
