// expect: refuted
// The cast is folded away while the size operand stays dynamic.
// passes: --canonicalize
// target: written to show a reported mistake
// report: https://github.com/llvm/llvm-project/issues/53099
func.func @f(%s: tensor<2xi32>, %d: tensor<4xi32>, %k: index) -> tensor<4xi32> {
  %c = tensor.cast %s : tensor<2xi32> to tensor<?xi32>
  %r = tensor.insert_slice %c into %d[1] [%k] [1] : tensor<?xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
