// RUN: mlir-opt %s --transform-interpreter
func.func @f(%v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %v) -> vector<2xi32> {
    %x = vector.extract %a[0] : i32 from vector<2xi32>
    %y = arith.addi %x, %x : i32
    %b = vector.broadcast %y : i32 to vector<2xi32>
    scf.yield %b : vector<2xi32>
  }
  return %r : vector<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_redundant_vector_broadcasts %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
