// %t lives in %m, and is only measured after that is freed.
func.func @f(%n: index, %v: i32) -> index {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?xi32>
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xi32>, memref<?xi32>) -> ()
  memref.dealloc %m : memref<?xi32>
  %size = tensor.dim %t, %c0 : tensor<?xi32>
  return %size : index
}
