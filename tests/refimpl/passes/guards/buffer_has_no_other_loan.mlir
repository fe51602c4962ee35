// %old lives in %m too, and the fill would overwrite it before it is read.
func.func @f(%m: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %old = bufferization.to_tensor %m : memref<2xi32> to tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %x = tensor.extract %old[%c0] : tensor<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return %x : i32
}
