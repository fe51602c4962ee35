// expect: error
// Two restrict ops on one buffer make the source invalid; upstream gives no diagnostic.
// passes: --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 9] gives arg0=[10,11,12]; the target gives arg0=[18,18,18]
func.func @f(%m: memref<3xi32>, %v: i32) {
  %old = bufferization.to_tensor %m restrict : memref<3xi32> to tensor<3xi32>
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %sum = linalg.add ins(%old, %t : tensor<3xi32>, tensor<3xi32>) outs(%t : tensor<3xi32>) -> tensor<3xi32>
  bufferization.materialize_in_destination %sum in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  return
}
// against itself: vacuous
