// The first inverse needs the product of two sizes.
func.func @f(%m: memref<?xi32>, %n: index, %v: i32) {
  %e = tensor.empty(%n) : tensor<?x2x3xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?x2x3xi32>) -> tensor<?x2x3xi32>
  %x = tensor.collapse_shape %t [[0, 1], [2]] : tensor<?x2x3xi32> into tensor<?x3xi32>
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<?x3xi32> into tensor<?xi32>
  bufferization.materialize_in_destination %y in restrict writable %m : (tensor<?xi32>, memref<?xi32>) -> ()
  return
}
