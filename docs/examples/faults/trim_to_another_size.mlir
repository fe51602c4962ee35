// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>, %n: index, %m: index, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %p = tensor.pad %s low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  %w = vector.transfer_write %v, %p[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<?xi32>
  %r = tensor.extract_slice %w[0] [%m] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}
