// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<1xi32>, %x: i32) -> tensor<3xi32> {
  %p = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<1xi32> to tensor<3xi32>
  return %p : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [3] : !transform.any_op
    transform.yield
  }
}
