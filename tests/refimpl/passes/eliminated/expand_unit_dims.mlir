// The strides of %d are unknown, so a slice undoes the expansion.
func.func @f(%d: tensor<?x?xi32>, %o: index, %n: index, %k: index) -> tensor<?x?xi32> {
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%e : tensor<?xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 0 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<?xi32>
  %x = tensor.expand_shape %t [[0, 1]] output_shape [1, %k] : tensor<?xi32> into tensor<1x?xi32>
  %r = tensor.insert_slice %x into %d[%o, 0] [1, %k] [1, 2] : tensor<1x?xi32> into tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
