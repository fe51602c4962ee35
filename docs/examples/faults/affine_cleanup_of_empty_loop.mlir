// RUN: mlir-opt %s --pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))"
func.func @f(%m: memref<1xi32>, %n: index, %x: i32) {
  affine.for %i = 2 to %n {
    affine.store %x, %m[0] : memref<1xi32>
  }
  return
}
