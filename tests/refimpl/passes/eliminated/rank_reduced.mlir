// A row of a matrix, backwards.
func.func @f(%d: tensor<?x?xi32>, %v: i32, %n: index, %o: index) -> tensor<?x?xi32> {
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %u = tensor.insert_slice %t into %d[%o, %o] [1, %n] [1, -1] : tensor<?xi32> into tensor<?x?xi32>
  return %u : tensor<?x?xi32>
}
