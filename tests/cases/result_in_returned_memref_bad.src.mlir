// expect: refuted
// the tensor now lives in the memref that is returned with it
func.func @f(%x: i32) -> (tensor<2xi32>, memref<2xi32>) {
  %m = memref.alloc() : memref<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %r = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return %r, %m : tensor<2xi32>, memref<2xi32>
}
