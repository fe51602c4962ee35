// expect: refuted
// A reversed view of a slice is inserted at the place of that slice with one overlapping memref.copy. (16 is wrong in
// another way: it drops the reversal.)
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 16, 19, 22
// witness: [[1, 2, 3, 4, 5]] gives ret0=[1,5,4,3,2]; the target gives ret0=[1,5,4,4,5]
func.func @f(%t: tensor<5xi32>) -> tensor<5xi32> {
  %s = tensor.extract_slice %t[1] [4] [1] : tensor<5xi32> to tensor<4xi32>
  %rev = tensor.extract_slice %s[3] [4] [-1] : tensor<4xi32> to tensor<4xi32>
  %r = tensor.insert_slice %rev into %t[1] [4] [1] : tensor<4xi32> into tensor<5xi32>
  return %r : tensor<5xi32>
}
