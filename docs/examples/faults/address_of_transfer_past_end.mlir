// RUN: mlir-opt %s --transform-interpreter
func.func @f(%m: memref<?xi32>, %i: index, %x: i32) -> vector<2xi32> {
  %r = vector.transfer_read %m[%i], %x : memref<?xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}
