// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<2xf32>, %d: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.softmax dimension(0) ins(%t : tensor<2xf32>) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %r:2 = transform.structured.tile_using_for %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
