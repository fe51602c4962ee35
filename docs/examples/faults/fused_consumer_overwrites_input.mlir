// RUN: mlir-opt %s --affine-loop-fusion
func.func @f(%m: memref<2xi32>) {
  %t = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 2 {
    %x = affine.load %m[1 - %i] : memref<2xi32>
    affine.store %x, %t[%i] : memref<2xi32>
  }
  affine.for %i = 0 to 2 {
    %x = affine.load %t[%i] : memref<2xi32>
    affine.store %x, %m[%i] : memref<2xi32>
  }
  return
}
