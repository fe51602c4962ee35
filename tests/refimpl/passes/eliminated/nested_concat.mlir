// Two pieces are joined, and the whole goes into a buffer.
func.func @f(%m: memref<4xi32>, %v: i32, %w: i32) {
  %e = tensor.empty() : tensor<2xi32>
  %s = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %t = linalg.fill ins(%w : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %big = tensor.empty() : tensor<4xi32>
  %a = tensor.insert_slice %s into %big[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %b = tensor.insert_slice %t into %a[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
  bufferization.materialize_in_destination %b in restrict writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
