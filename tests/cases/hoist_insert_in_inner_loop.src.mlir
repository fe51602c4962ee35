// expect: refuted
// An insert_slice in an inner loop is paired with an extract_slice in the outer loop and hoisted; wrong when the inner
// loop runs zero times. Built from item 1 of the PR, which describes that cause only as a missed hoist.
// passes: --loop-invariant-subset-hoisting
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3, 4], 2, 0] gives ret0=[1,2,3,4]; the target gives ret0=[4,8,3,4]
// report: https://github.com/llvm/llvm-project/pull/188761
func.func @f(%t: tensor<4xi32>, %n: index, %m: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<4xi32> {
    %s = tensor.extract_slice %a[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %w = linalg.add ins(%s, %s : tensor<2xi32>, tensor<2xi32>) outs(%s : tensor<2xi32>) -> tensor<2xi32>
    %p = scf.for %j = %c0 to %m step %c1 iter_args(%x = %a) -> tensor<4xi32> {
      %b = tensor.insert_slice %w into %x[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
      scf.yield %b : tensor<4xi32>
    }
    scf.yield %p : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
