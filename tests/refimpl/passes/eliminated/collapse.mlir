// The rows of the expanded slice are contiguous, so the collapse stays a view.
func.func @f(%d: tensor<16xi32> {bufferization.buffer_layout = affine_map<(i) -> (i)>}, %o: index) -> tensor<16xi32> {
  %e = tensor.empty() : tensor<2x3xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<2x3xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 1 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<2x3xi32>
  %x = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %r = tensor.insert_slice %x into %d[%o] [6] [1] : tensor<6xi32> into tensor<16xi32>
  return %r : tensor<16xi32>
}
