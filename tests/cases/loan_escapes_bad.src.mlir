// expect: refuted
// The returned tensor now lives in m, so a store by the caller changes it.
// passes: --eliminate-empty-tensors
// target: output of mlir-opt 22
func.func @f(%m: memref<3xi32>, %v: i32) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  return %t : tensor<3xi32>
}
