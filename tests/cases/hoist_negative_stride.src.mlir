// expect: refuted
// [3][2][-1] and [2][2][1] are the same two elements but are treated as disjoint. The verifier accepts the negative
// stride.
// passes: --loop-invariant-subset-hoisting
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3, 4], 2] gives ret0=[16,12,12,16]; the target gives ret0=[4,3,12,16]
func.func @f(%t: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<4xi32> {
    %s = tensor.extract_slice %a[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %w = linalg.add ins(%s, %s : tensor<2xi32>, tensor<2xi32>) outs(%s : tensor<2xi32>) -> tensor<2xi32>
    %b = tensor.insert_slice %w into %a[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %rev = tensor.extract_slice %b[3] [2] [-1] : tensor<4xi32> to tensor<2xi32>
    %c = tensor.insert_slice %rev into %b[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %c : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
