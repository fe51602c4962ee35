// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<4xi32>, %d: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%d : tensor<2xi32>) {
  ^bb0(%y: i32):
    %i = linalg.index 0 : index
    %j = arith.addi %i, %i : index
    %x = tensor.extract %t[%j] : tensor<4xi32>
    linalg.yield %x : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
