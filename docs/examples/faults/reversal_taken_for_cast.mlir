// RUN: mlir-opt %s --test-tensor-transform-patterns=test-drop-redundant-insert-slice-rank-expansion
func.func @f(%t: tensor<2x2xi32>, %d: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %row = tensor.extract_slice %t[0, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %r = tensor.insert_slice %row into %d[0, 1] [1, 2] [1, -1] : tensor<2xi32> into tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
