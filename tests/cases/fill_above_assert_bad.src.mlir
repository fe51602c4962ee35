// expect: refuted
// For o = 3 the source stops at the assert; the target first fills an out-of-bounds slice.
// passes: --eliminate-empty-tensors
// target: output of mlir-opt 22
func.func @f(%d: tensor<4xi32>, %v: i32, %o: index) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %fits = arith.cmpi ule, %o, %c2 : index
  cf.assert %fits, "oob"
  %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
