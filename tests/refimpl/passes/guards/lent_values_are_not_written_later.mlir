// The insertion could run in place in %m, after %m has its final contents.
func.func @f(%m: memref<2xi32>, %v: i32, %w: i32) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  %later = tensor.insert %w into %t[%c0] : tensor<2xi32>
  return
}
