// The anchor may not be reached, but all the sizes are known to agree.
func.func @f(%d: tensor<8x2xi32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>}, %c: i1) -> tensor<8x2xi32> {
  %e = tensor.empty() : tensor<2x3xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<2x3xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 1 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<2x3xi32>
  cf.assert %c, "stop"
  %x = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %y = tensor.cast %x : tensor<6xi32> to tensor<?xi32>
  %c3 = arith.constant 3 : index
  %z = tensor.expand_shape %y [[0, 1]] output_shape [%c3, 2] : tensor<?xi32> into tensor<?x2xi32>
  %s = tensor.cast %z : tensor<?x2xi32> to tensor<3x2xi32>
  %r = tensor.insert_slice %s into %d[1, 0] [3, 2] [1, 1] : tensor<3x2xi32> into tensor<8x2xi32>
  return %r : tensor<8x2xi32>
}
