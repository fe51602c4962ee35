// The two maps are equal, but not the identity.
func.func @f(%d: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %e = tensor.empty() : tensor<2x3xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<2x3xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 1 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  } -> tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<2x3xi32>) outs(%d : tensor<2x3xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
