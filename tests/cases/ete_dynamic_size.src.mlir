// expect: refuted
// tensor.empty(%n) is replaced by a slice of size %k, although %n == %k only holds under the branch. Pure tensor IR;
// the elimination alone changes the shape of a result.
// passes: --eliminate-empty-tensors
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3, 4, 5, 6], 9, 4, 2] gives ret0=[9,9,9,9] ret1=[1,2,3,4,5,6]; the target gives ret0=[9,9] ret1=[1,2,3,4,5,6]
func.func @f(%d: tensor<6xi32>, %v: i32, %n: index, %k: index) -> (tensor<?xi32>, tensor<6xi32>) {
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %same = arith.cmpi eq, %n, %k : index
  %r = scf.if %same -> tensor<6xi32> {
    %u = tensor.insert_slice %t into %d[0] [%k] [1] : tensor<?xi32> into tensor<6xi32>
    scf.yield %u : tensor<6xi32>
  } else {
    scf.yield %d : tensor<6xi32>
  }
  return %t, %r : tensor<?xi32>, tensor<6xi32>
}
