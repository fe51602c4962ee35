// RUN: mlir-opt %s --affine-loop-invariant-code-motion
func.func @f(%m: memref<1xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[0] : memref<1xi32>
  }
  return
}
