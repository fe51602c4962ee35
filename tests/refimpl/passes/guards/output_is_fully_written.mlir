// Off the diagonal the result keeps the elements of %d.
func.func @f(%d: tensor<2x2xi32>, %v: i32) -> tensor<2x2xi32> {
  %e = tensor.empty() : tensor<2x2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
