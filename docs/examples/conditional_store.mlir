// The buffer must keep its contents unless %go is true.
func.func @store_if(%m: memref<3xi32>, %v: i32, %go: i1) {
  %e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  scf.if %go {
    bufferization.materialize_in_destination %t in restrict writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  }
  return
}
