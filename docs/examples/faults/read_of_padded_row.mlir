// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<1x2xi32>, %i: index, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %t low[0, 0] high[1, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : i32
  } : tensor<1x2xi32> to tensor<2x2xi32>
  %r = vector.transfer_read %p[%i, %c0], %x {in_bounds = [true]} : tensor<2x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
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
