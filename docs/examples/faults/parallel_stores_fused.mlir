// RUN: mlir-opt %s --scf-parallel-loop-fusion
func.func @f(%m: memref<2xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    memref.store %x, %m[%i] : memref<2xi32>
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %j = arith.subi %c1, %i : index
    memref.store %y, %m[%j] : memref<2xi32>
  }
  return
}
