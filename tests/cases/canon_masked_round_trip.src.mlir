// expect: refuted
// A masked read followed by a write is folded to the tensor that was read.
// passes: --canonicalize
// target: output of mlir-opt; wrong in 16, 19, 22
// witness: [[1, 2, 3], [4, 5, 6], [true, false, true]] gives ret0=[1,50,3]; the target gives ret0=[1,2,3]
// report: https://github.com/llvm/llvm-project/pull/192966
func.func @f(%a: tensor<3xi32>, %b: tensor<3xi32>, %mask: vector<3xi1>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 50 : i32
  %v = vector.transfer_read %a[%c0], %pad, %mask {in_bounds = [true]} : tensor<3xi32>, vector<3xi32>
  %r = vector.transfer_write %v, %b[%c0] {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  return %r : tensor<3xi32>
}
