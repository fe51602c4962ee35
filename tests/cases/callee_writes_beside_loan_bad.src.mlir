// expect: refuted
// the callee writes the memref in which its tensor now lives
func.func private @ext(tensor<2xi32> {bufferization.access = "read"}, memref<2xi32>)
func.func @f(%x: i32, %m: memref<2xi32>) {
  %e = tensor.empty() : tensor<2xi32>
  %r = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  call @ext(%r, %m) : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
