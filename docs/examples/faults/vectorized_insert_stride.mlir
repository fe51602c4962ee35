// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<2xi32>, %d: tensor<3xi32>) -> tensor<3xi32> {
  %r = tensor.insert_slice %t into %d[0] [2] [2] : tensor<2xi32> into tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
