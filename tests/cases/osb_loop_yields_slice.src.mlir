// expect: refuted
// The loop yields an outer slice without a copy; a later fill of that slice changes the loop result. Pure tensor IR.
// passes: '--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops'
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3, 4], [7, 8], 9, 1] gives ret0=[3,4,3,4] ret1=[9,9]; the target gives ret0=[9,9,3,4] ret1=[9,9]
func.func @f(%t: tensor<4xi32>, %s: tensor<2xi32>, %v: i32, %n: index) -> (tensor<4xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %hi = tensor.extract_slice %t[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %l = scf.for %i = %c0 to %n step %c1 iter_args(%a = %s) -> tensor<2xi32> {
    scf.yield %hi : tensor<2xi32>
  }
  %w = linalg.fill ins(%v : i32) outs(%hi : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %l into %t[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r, %w : tensor<4xi32>, tensor<2xi32>
}
