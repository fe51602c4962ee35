// expect: refuted
// The restrict to_tensor is created in the loop; its result is carried to the next iteration, where the fill
// overwrites it. The source obeys the documented rule for restrict.
// passes: --eliminate-empty-tensors '--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops'
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 2] gives arg0=[24,24,24]; the target gives arg0=[14,14,14]
func.func @f(%m: memref<3xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : i32
  %init = arith.constant dense<10> : tensor<3xi32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%prev = %init) -> tensor<3xi32> {
    %e = tensor.empty() : tensor<3xi32>
    %z = linalg.fill ins(%c7 : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
    %t = linalg.add ins(%prev, %z : tensor<3xi32>, tensor<3xi32>) outs(%z : tensor<3xi32>) -> tensor<3xi32>
    bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
    scf.yield %t : tensor<3xi32>
  }
  return
}
