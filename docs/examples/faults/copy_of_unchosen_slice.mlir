// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries
func.func @f(%d: tensor<4xi32>, %a: tensor<2xi32>, %v: i32, %o: index, %c: i1) -> (tensor<2xi32>, tensor<4xi32>) {
  %s = tensor.extract_slice %d[%o] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %t = arith.select %c, %s, %a : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<2xi32>
  return %r, %d : tensor<2xi32>, tensor<4xi32>
}
