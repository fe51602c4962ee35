// RUN: mlir-opt %s --affine-loop-fusion
func.func @f(%m: memref<1x2xi32>, %x: i32) {
  affine.for %i = 0 to 1 {
    affine.store %x, %m[%i, 0] : memref<1x2xi32>
    affine.store %x, %m[%i, 1] : memref<1x2xi32>
  }
  affine.for %i = 0 to 1 {
    affine.for %j = 0 to 2 {
      %y = affine.load %m[%i, %j] : memref<1x2xi32>
      %z = arith.addi %y, %y : i32
      affine.store %z, %m[%i, %j] : memref<1x2xi32>
    }
  }
  return
}
