// RUN: mlir-opt %s --affine-loop-coalescing
func.func @f(%m: memref<1xi32>, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    scf.for %j = %c1 to %n step %c1 {
      memref.store %x, %m[%c0] : memref<1xi32>
    }
  }
  return
}
