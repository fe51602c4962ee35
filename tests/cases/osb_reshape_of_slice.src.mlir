// expect: refuted
// memref.reshape is built on a subview that has a non-identity layout.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 16
// report: https://github.com/llvm/llvm-project/pull/65654
func.func @f(%t: tensor<6xi32>) -> tensor<2x2xi32> {
  %shape = arith.constant dense<2> : tensor<2xindex>
  %s = tensor.extract_slice %t[2] [4] [1] : tensor<6xi32> to tensor<4xi32>
  %r = tensor.reshape %s(%shape) : (tensor<4xi32>, tensor<2xindex>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
