// RUN: mlir-opt %s --transform-interpreter
func.func @f(%m: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %v = vector.transfer_read %m[%c0], %x : memref<1xi32>, vector<2xi32>
    %w = vector.shuffle %v, %v [1, 0] : vector<2xi32>, vector<2xi32>
    vector.transfer_write %w, %m[%c0] : vector<2xi32>, memref<1xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_redundant_vector_transfers %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
