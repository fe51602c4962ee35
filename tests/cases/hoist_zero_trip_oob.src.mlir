// expect: refuted
// Slices with an out-of-bounds offset are hoisted out of a loop that never runs. src is fine; tgt crashes when run.
// passes: --loop-invariant-subset-hoisting
// target: output of mlir-opt; wrong in 19, 22
func.func @f(%t: tensor<4xi32>, %o: index, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<4xi32> {
    %s = tensor.extract_slice %a[%o] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %w = linalg.add ins(%s, %s : tensor<2xi32>, tensor<2xi32>) outs(%s : tensor<2xi32>) -> tensor<2xi32>
    %b = tensor.insert_slice %w into %a[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %b : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
