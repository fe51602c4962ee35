// expect: refuted
// A transfer_write with a mask operand is treated as a full overwrite, so the new buffer is not initialized.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], [7, 8, 9], [true, false, true]] gives ret0=[7,2,9] ret1=[1,2,3]; the target gives ret0=[7,1431655765,9] ret1=[1,2,3]
func.func @f(%t: tensor<3xi32>, %v: vector<3xi32>, %mask: vector<3xi1>) -> (tensor<3xi32>, tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0], %mask {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  return %w, %t : tensor<3xi32>, tensor<3xi32>
}
