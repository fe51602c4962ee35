// RUN: mlir-opt %s --scf-for-loop-range-folding
func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k = arith.constant -1 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %c0) -> index {
    %p = arith.muli %i, %k : index
    %next = arith.addi %sum, %p : index
    scf.yield %next : index
  }
  return %r : index
}
