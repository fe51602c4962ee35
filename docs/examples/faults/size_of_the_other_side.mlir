// RUN: mlir-opt %s --eliminate-empty-tensors
func.func @f(%d: tensor<4xi32>, %a: tensor<?xi32>, %v: i32, %n: index, %c: i1) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %e = tensor.empty(%c2) : tensor<?xi32>
  %t = tensor.insert %v into %e[%c1] : tensor<?xi32>
  %s = arith.select %c, %t, %a : tensor<?xi32>
  %r = tensor.insert_slice %s into %d[0] [%n] [1] : tensor<?xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
