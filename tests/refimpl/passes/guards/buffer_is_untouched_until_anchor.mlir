// %other may be %m, and the load would then see the fill.
func.func @f(%m: memref<2xi32>, %other: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %old = memref.load %other[%c0] : memref<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return %old : i32
}
