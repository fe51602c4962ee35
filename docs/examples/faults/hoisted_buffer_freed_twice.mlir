// RUN: mlir-opt %s --buffer-loop-hoisting
func.func @f(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %m = memref.alloc() : memref<1xi32>
    affine.store %x, %m[0] : memref<1xi32>
    %y = affine.load %m[0] : memref<1xi32>
    vector.print %y : i32
    memref.dealloc %m : memref<1xi32>
  }
  return
}
