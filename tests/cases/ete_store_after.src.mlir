// expect: refuted
// %t now lives in %m; a later store to %m changes the value of %t. The source obeys the documented rule for restrict.
// The failure mixes memref and tensor access to one buffer, which upstream may regard as misuse.
// passes: --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 9, 5] gives ret0=9 arg0=[9,5,9]; the target gives ret0=5 arg0=[9,5,9]
func.func @f(%m: memref<3xi32>, %v: i32, %w: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  memref.store %w, %m[%c1] : memref<3xi32>
  %x = tensor.extract %t[%c1] : tensor<3xi32>
  return %x : i32
}
