// expect: refuted
// A slice along a dimension that is not packed is folded into linalg.unpack.
// passes: --canonicalize
// target: output of mlir-opt; wrong in 22
// report: https://github.com/llvm/llvm-project/pull/181840
func.func @f(%p: tensor<3x2x2xi32>) -> tensor<2x4xi32> {
  %e = tensor.empty() : tensor<3x4xi32>
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x4xi32>
  %s = tensor.extract_slice %u[0, 0] [2, 4] [1, 1] : tensor<3x4xi32> to tensor<2x4xi32>
  return %s : tensor<2x4xi32>
}
