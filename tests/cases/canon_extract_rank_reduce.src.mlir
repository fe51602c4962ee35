// expect: refuted
// Folding a constant size drops the wrong unit dimension.
// passes: --canonicalize
// target: output of mlir-opt; wrong in 16, 19, 22
// report: https://github.com/llvm/llvm-project/pull/178118
func.func @f(%t: tensor<1x3x1xi32>) -> tensor<1x?xi32> {
  %c2 = arith.constant 2 : index
  %s = tensor.extract_slice %t[0, 0, 0] [1, %c2, 1] [1, 1, 1] : tensor<1x3x1xi32> to tensor<1x?xi32>
  return %s : tensor<1x?xi32>
}
