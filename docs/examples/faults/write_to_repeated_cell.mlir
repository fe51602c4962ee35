// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries
func.func @f(%d: tensor<4xi32>, %v: i32) -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %d[1] [2] [0] : tensor<4xi32> to tensor<2xi32>
  %r = tensor.insert %v into %s[%c1] : tensor<2xi32>
  return %r : tensor<2xi32>
}
