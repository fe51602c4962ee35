// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<3xi32>, %x: i32) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<3xi32>) {
  ^bb0(%y: i32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    %left = arith.subi %x, %k : i32
    %q = arith.divui %y, %left : i32
    linalg.yield %q : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
