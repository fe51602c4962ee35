// expect: refuted
// A pure tensor.insert after the materialization runs in place in %m. The source obeys the documented rule for
// restrict.
// passes: --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 9, 5] gives ret0=9 arg0=[9,9,9]; the target gives ret0=9 arg0=[9,5,9]
func.func @f(%m: memref<3xi32>, %v: i32, %w: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  %t2 = tensor.insert %w into %t[%c1] : tensor<3xi32>
  %x = tensor.extract %t2[%c0] : tensor<3xi32>
  return %x : i32
}
