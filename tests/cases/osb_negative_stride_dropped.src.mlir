// expect: refuted
// A full-size slice with stride -1 is treated as the identity. The report is about IREE ops; upstream 16 makes the
// same mistake.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 16
// witness: [[1, 2, 3]] gives ret0=[3,2,1]; the target gives ret0=[1,2,3]
// report: https://github.com/iree-org/iree/pull/24085
func.func @f(%t: tensor<3xi32>) -> tensor<3xi32> {
  %r = tensor.extract_slice %t[2] [3] [-1] : tensor<3xi32> to tensor<3xi32>
  return %r : tensor<3xi32>
}
