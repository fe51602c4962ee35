// expect: proved
// The loan is not writable, so the fill goes to a copy and the later store cannot reach it.
// passes: --eliminate-empty-tensors
// target: output of mlir-opt 22
func.func @f(%m: memref<4xi32>, %v: i32, %w: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %d = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  memref.store %w, %m[%c1] : memref<4xi32>
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  return %x, %u : i32, tensor<4xi32>
}
