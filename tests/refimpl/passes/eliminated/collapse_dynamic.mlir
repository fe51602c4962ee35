// The sizes come from the empty tensor, since %k cannot be divided by a %n of 0.
func.func @f(%m: memref<?xi32>, %k: index, %n: index) {
  %e = tensor.empty(%k, %n) : tensor<?x?xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<?x?xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 1 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<?x?xi32>
  %x = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  bufferization.materialize_in_destination %x in restrict writable %m : (tensor<?xi32>, memref<?xi32>) -> ()
  return
}
