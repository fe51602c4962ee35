// RUN: mlir-opt %s --affine-loop-coalescing
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%outer = %x) -> i32 {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%inner = %outer) -> i32 {
      %sum = arith.addi %inner, %outer : i32
      scf.yield %sum : i32
    }
    scf.yield %s : i32
  }
  return %r : i32
}
