// The output is reshaped for the producer.
func.func @f(%d: tensor<6xi32> {bufferization.buffer_layout = affine_map<(i) -> (i)>}) -> tensor<6xi32> {
  %e = tensor.empty() : tensor<2x3xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<2x3xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 1 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<2x3xi32>
  %x = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xi32>) outs(%d : tensor<6xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}
