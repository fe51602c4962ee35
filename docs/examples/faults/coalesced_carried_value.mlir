// RUN: mlir-opt %s --affine-loop-coalescing
func.func @f(%m: memref<2xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    %r = affine.for %j = 0 to 2 iter_args(%a = %x) -> i32 {
      affine.store %a, %m[%i] : memref<2xi32>
      %b = arith.addi %a, %a : i32
      affine.yield %b : i32
    }
  }
  return
}
