// expect: refuted
// An extract_slice that follows the insert_slice of the same subset is replaced by the value from before the insert.
// passes: --loop-invariant-subset-hoisting
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3, 4], [8, 9], 1] gives ret0=[8,9,8,9] ret1=[8,9]; the target gives ret0=[8,9,1,2] ret1=[1,2]
func.func @f(%t: tensor<4xi32>, %s: tensor<2xi32>, %n: index) -> (tensor<4xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %seen = %s) -> (tensor<4xi32>, tensor<2xi32>) {
    %b = tensor.insert_slice %s into %a[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %back = tensor.extract_slice %b[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %c = tensor.insert_slice %back into %b[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %c, %back : tensor<4xi32>, tensor<2xi32>
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<2xi32>
}
