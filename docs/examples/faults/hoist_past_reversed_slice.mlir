// RUN: mlir-opt %s --loop-invariant-subset-hoisting
func.func @f(%d: tensor<4xi32>, %n: index, %a: tensor<2xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %d) -> tensor<4xi32> {
    %s = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %u = tensor.insert_slice %s into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %w = tensor.insert_slice %a into %u[3] [2] [-1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
