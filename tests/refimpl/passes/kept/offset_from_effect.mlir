// The addition could move, but the load cannot, so neither does.
func.func @f(%d: tensor<4xi32>, %v: i32, %i: index, %m: memref<index>) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %a = arith.addi %i, %i : index
  %b = memref.load %m[] : memref<index>
  %o = arith.addi %a, %b : index
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
