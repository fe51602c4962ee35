// expect: refuted
// insert_slice of a partial transfer_write becomes one transfer_write; the rest of the slice is lost.
// passes: --fold-tensor-subset-ops
// target: output of mlir-opt; wrong in 19
// witness: [[1, 2, 3, 4, 5], [20, 30, 40], [7, 8]] gives ret0=[1,7,8,40,5]; the target gives ret0=[1,7,8,4,5]
// report: https://github.com/llvm/llvm-project/issues/101708
func.func @f(%d: tensor<5xi32>, %s: tensor<3xi32>, %v: vector<2xi32>) -> tensor<5xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %s[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<3xi32>
  %r = tensor.insert_slice %w into %d[1] [3] [1] : tensor<3xi32> into tensor<5xi32>
  return %r : tensor<5xi32>
}
