// RUN: mlir-opt %s --test-linalg-decompose-ops
#id = affine_map<(i) -> (i)>
func.func @f(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} outs(%a, %b : tensor<1xi32>, tensor<1xi32>) {
  ^bb0(%x: i32, %y: i32):
    %p = arith.addi %x, %x : i32
    %q = arith.muli %y, %y : i32
    linalg.yield %p, %q : i32, i32
  } -> (tensor<1xi32>, tensor<1xi32>)
  return %r#1 : tensor<1xi32>
}
