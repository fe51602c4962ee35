// Whole rows are contiguous, also in a rank-reducing slice.
func.func @f(%d: tensor<4x5x3xi32> {bufferization.buffer_layout = affine_map<(i, j, k) -> (i, j, k)>}, %o: index) -> tensor<4x5x3xi32> {
  %e = tensor.empty() : tensor<6xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%e : tensor<6xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 0 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<6xi32>
  %x = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %r = tensor.insert_slice %x into %d[%o, 1, 0] [1, 2, 3] [1, 1, 1] : tensor<2x3xi32> into tensor<4x5x3xi32>
  return %r : tensor<4x5x3xi32>
}
