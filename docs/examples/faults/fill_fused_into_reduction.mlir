// RUN: mlir-opt %s --transform-interpreter
func.func @f(%t: tensor<2xi32>, %d: tensor<i32>, %x: i32) -> tensor<i32> {
  %e = linalg.fill ins(%x : i32) outs(%d : tensor<i32>) -> tensor<i32>
  %r = linalg.reduce { arith.addi } ins(%t : tensor<2xi32>) outs(%e : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %r:2 = transform.structured.fuse %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
