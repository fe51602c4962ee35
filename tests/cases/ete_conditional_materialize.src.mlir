// expect: refuted
// %m is written although the branch that materializes is not taken. The source obeys the documented rule for restrict.
// passes: --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 9, 0] gives arg0=[1,2,3]; the target gives arg0=[9,9,9]
func.func @f(%m: memref<3xi32>, %v: i32, %go: i1) {
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  scf.if %go {
    bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  }
  return
}
