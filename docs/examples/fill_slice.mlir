// Fill a tile of any size, and insert it anywhere.
func.func @fill_slice(%d: tensor<?x?xf32>, %v: f32, %i: index, %j: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %tile = linalg.fill ins(%v : f32) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.insert_slice %tile into %d[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
