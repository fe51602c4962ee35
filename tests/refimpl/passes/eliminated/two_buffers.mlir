// Both materializations hold restrict, so the buffers are apart.
func.func @f(%m: memref<2xi32>, %m2: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %t2 = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %old = memref.alloca() : memref<2xi32>
  memref.store %v, %old[%c0] : memref<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  bufferization.materialize_in_destination %t2 in restrict writable %m2 : (tensor<2xi32>, memref<2xi32>) -> ()
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  return %x : i32
}
