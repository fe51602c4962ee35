// On an undef condition the select gives undef elements. With one side in %m it would give an invalid value.
func.func @f(%m: memref<2xi32>, %other: tensor<2xi32>, %v: i32, %conditions: tensor<i1>) {
  %c = tensor.extract %conditions[] : tensor<i1>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %s = arith.select %c, %t, %other : tensor<2xi32>
  bufferization.materialize_in_destination %s in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
