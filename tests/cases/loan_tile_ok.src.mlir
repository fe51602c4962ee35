// expect: proved
// The materialization stores the values that the tile already holds, so the tile may be read afterwards.
// passes: --eliminate-empty-tensors
// target: output of mlir-opt 22
func.func @f(%m: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %d = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  bufferization.materialize_in_destination %u in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  return %x : i32
}
