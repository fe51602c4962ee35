// expect: refuted
// The empty tensor is also the destination, so the new extract_slice uses its own result.
// passes: --eliminate-empty-tensors
// target: output of mlir-opt; wrong in 16, 19
// report: https://github.com/llvm/llvm-project/pull/95978
func.func @f(%v: i32) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %r = tensor.insert_slice %t into %e[0] [3] [1] : tensor<3xi32> into tensor<3xi32>
  return %r : tensor<3xi32>
}
