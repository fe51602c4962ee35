// When %c is false nothing checks that %n is %k, and the returned %t would have the slice's size.
func.func @f(%d: tensor<4xi32>, %other: tensor<?xi32>, %v: i32, %n: index, %k: index, %c: i1) -> (tensor<?xi32>, tensor<4xi32>) {
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %s = arith.select %c, %t, %other : tensor<?xi32>
  %u = tensor.insert_slice %s into %d[0] [%k] [1] : tensor<?xi32> into tensor<4xi32>
  return %t, %u : tensor<?xi32>, tensor<4xi32>
}
