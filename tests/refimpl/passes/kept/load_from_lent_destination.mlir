// The destination is a tensor, but it lives in %m.
func.func @f(%m: memref<4xi32>, %v: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %d = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %old = memref.load %m[%c1] : memref<4xi32>
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %old : i32
}
