// RUN: mlir-opt %s --test-linalg-transform-patterns=test-bubble-up-extract-slice-op-pattern
func.func @f(%d: tensor<4xi32>) -> tensor<2xi32> {
  %u = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%d : tensor<4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  %r = tensor.extract_slice %u[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
