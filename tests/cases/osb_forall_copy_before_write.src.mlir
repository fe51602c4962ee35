// expect: refuted
// The destination of parallel_insert_slice is copied, and the write goes to the copy.
// passes: '--one-shot-bufferize=bufferize-function-boundaries copy-before-write'
// target: written to show a reported mistake
// witness: [[1, 2, 3, 4], [8, 9]] gives ret0=[8,9,3,4]; the target gives ret0=[1,2,3,4]
// report: https://github.com/llvm/llvm-project/pull/98312
func.func @f(%t: tensor<4xi32>, %s: tensor<2xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<4xi32> {
    %one = tensor.extract_slice %s[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
