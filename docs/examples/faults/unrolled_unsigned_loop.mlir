// RUN: mlir-opt %s --transform-interpreter
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i8
  %c50 = arith.constant 50 : i8
  %c200 = arith.constant 200 : i8
  %r = scf.for unsigned %i = %c0 to %c200 step %c50 iter_args(%sum = %x) -> i32 : i8 {
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}
