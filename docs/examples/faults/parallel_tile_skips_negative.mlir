// RUN: mlir-opt %s "--scf-parallel-loop-tiling=parallel-loop-tile-sizes=2 no-min-max-bounds"
func.func @f(%m: memref<3xi32>, %x: i32) {
  %low = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%low) to (%c2) step (%c1) {
    %j = arith.addi %i, %c1 : index
    memref.store %x, %m[%j] : memref<3xi32>
  }
  return
}
