// %d lives in the caller's buffer, so the returned tile would too.
func.func private @tile(%d: tensor<4xi32>, %v: i32) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %t : tensor<2xi32>
}
func.func @f(%m: memref<4xi32>, %v: i32) -> tensor<2xi32> {
  %d = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %t = call @tile(%d, %v) : (tensor<4xi32>, i32) -> tensor<2xi32>
  return %t : tensor<2xi32>
}
