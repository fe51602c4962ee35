// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<?xi32>, %k: tensor<1xi32>, %d: tensor<1xi32>) -> tensor<1xi32> {
  %r = linalg.conv_1d ins(%t, %k : tensor<?xi32>, tensor<1xi32>) outs(%d : tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    %r:2 = transform.structured.pad_tiling_interface %op to padding_sizes [2, 0] {padding_values = [0 : i32, 0 : i32, 0 : i32]}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
