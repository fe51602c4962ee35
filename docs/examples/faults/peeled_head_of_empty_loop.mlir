// RUN: mlir-opt %s --scf-for-loop-peeling=peel-front
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%count = %c0) -> index {
    %next = arith.addi %count, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}
