// RUN: mlir-opt %s --affine-loop-invariant-code-motion
func.func @f(%m: memref<1xi32>) {
  %view = memref.cast %m : memref<1xi32> to memref<?xi32>
  affine.for %i = 0 to 2 {
    %x = affine.load %m[0] : memref<1xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %view[0] : memref<?xi32>
  }
  return
}
