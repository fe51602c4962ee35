// expect: refuted
// linalg.map reads its init in the body, but the new buffer is not initialized.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 22
// witness: [[1, 2], [30, 40]] gives ret0=[31,42] ret1=[30,40]; the target gives ret0=[1431655766,1431655767] ret1=[30,40]
// report: https://github.com/llvm/llvm-project/issues/213241
func.func @f(%x: tensor<2xi32>, %t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %w = linalg.map ins(%x : tensor<2xi32>) outs(%t : tensor<2xi32>)
    (%p: i32, %q: i32) {
      %s = arith.addi %p, %q : i32
      linalg.yield %s : i32
    }
  return %w, %t : tensor<2xi32>, tensor<2xi32>
}
