// Each level has a reshape.
func.func @f(%d: tensor<16xi32> {bufferization.buffer_layout = affine_map<(i) -> (i)>}) -> tensor<16xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%e : tensor<4xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 0 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<4xi32>
  %x = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %big = tensor.empty() : tensor<3x2xi32>
  %a = tensor.insert_slice %x into %big[1, 0] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<3x2xi32>
  %y = tensor.collapse_shape %a [[0, 1]] : tensor<3x2xi32> into tensor<6xi32>
  %r = tensor.insert_slice %y into %d[1] [6] [1] : tensor<6xi32> into tensor<16xi32>
  return %r : tensor<16xi32>
}
