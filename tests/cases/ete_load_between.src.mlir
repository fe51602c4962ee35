// expect: refuted
// The fill moves into %m, so a load placed before the materialization sees the new data. The source obeys the
// documented rule for restrict. The failure mixes memref and tensor access to one buffer, which upstream may regard as
// misuse.
// passes: --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 9] gives ret0=2 arg0=[9,9,9]; the target gives ret0=9 arg0=[9,9,9]
func.func @f(%m: memref<3xi32>, %v: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %old = memref.load %m[%c1] : memref<3xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  return %old : i32
}
