// When %c is false nothing checks that %d has the size of %x.
func.func @f(%d: tensor<?xi32>, %x: tensor<?xi32>, %n: index, %c: i1) -> tensor<?xi32> {
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi32>) outs(%e : tensor<?xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %old : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  cf.assert %c, "stop"
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<?xi32>) outs(%d : tensor<?xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
