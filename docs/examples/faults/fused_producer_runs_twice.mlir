// RUN: mlir-opt %s --affine-loop-fusion
func.func @f(%m: memref<4xi32>, %out: memref<2xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%i] : memref<4xi32>
    affine.store %x, %out[%i] : memref<2xi32>
  }
  return
}
